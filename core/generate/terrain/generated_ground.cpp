#include "core/generate/terrain/generated_ground.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/base/packed_text.h"
#include "core/generate/terrain/lists/layer_textures.h"
#include "core/generate/terrain/lists/terrain_lists.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <mutex>

namespace levelweft {
namespace {

using Style = GeneratedGround::Style;

struct RecentGrounds : Recent<GeneratedGround, 4> {};

/// Caches the ground of the level's current recipe. Every tile of every view asks for it, and its key is slow
/// to compute.
struct GroundOfRecipe {
    std::mutex mutex;
    std::weak_ptr<const RecipeState> state;
    std::shared_ptr<const GeneratedGround> ground;
};

Style styleOf(const Values& values) {
    const QString style = values.text("style");
    return style == "heightmap" ? Style::Heightmap : (style == "blocks" ? Style::Blocks : Style::Profile);
}

Result<> checkExtent(const Values& values) {
    constexpr std::int64_t mostSamples = std::int64_t{8193} * 8193;
    const Lattice extent = extentOf(values);
    const std::int64_t samples = std::int64_t{extent.width} * extent.depth;
    if (styleOf(values) == Style::Blocks && samples > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    if (styleOf(values) == Style::Heightmap && samples > mostSamples) {
        return fail("the tiles would pass the limit of 8193 x 8193 samples in all");
    }
    return {};
}

/// The recipe's sites, counted from where it was moved to. Their order does not depend on the stack's.
std::vector<QRect> sitesOf(const RecipeState& state) {
    std::vector<QRect> sites = state.detachedSites;
    for (const QRect& site : state.sites) {
        sites.push_back(site.translated(-state.place.at.u, -state.place.at.v));
    }
    std::ranges::sort(sites, {}, [](const QRect& site) {
        return std::array{site.x(), site.y(), site.width(), site.height()};
    });
    return sites;
}

/// Hashes everything that the ground depends on. The source heightmap counts by its checksum, which covers
/// its settings, so the key does not depend on any file path. Optional settings at their defaults are left
/// out, so that maps keep their names.
QString keyOf(const RecipeState& state, const std::vector<QRect>& sites) {
    QJsonObject all = state.values.json();
    for (const QString& name : all.keys().filter("source-")) {
        all.remove(name);
    }
    for (const Parameter& parameter : terrainParameters()) {
        if (isOptionalSetting(parameter.name) && all.value(parameter.name) == parameter.initial) {
            all.remove(parameter.name);
        }
    }
    for (const QString& member : {paintedLayersKey, paintedPlantsKey, draftKey}) {
        if (state.data.contains(member)) {
            all[member] = withPlainTexts(state.data[member]);
        }
    }
    all["source"] = state.data["source"]["checksum"];
    all["sculpted"] = withPlainTexts(state.data["sculpted"]);
    all["spacing"] = state.grid.cellSize;
    all["version"] = state.version;
    QByteArray text = QJsonDocument(all).toJson(QJsonDocument::Compact);
    for (const QRect& site : sites) {
        text += QString(" %1,%2,%3,%4")
                    .arg(site.x())
                    .arg(site.y())
                    .arg(site.width())
                    .arg(site.height())
                    .toLatin1();
    }
    if (state.place.at != Cell()) {
        text += QString(" at %1,%2").arg(state.place.at.u).arg(state.place.at.v).toLatin1();
    }
    return QCryptographicHash::hash(text, QCryptographicHash::Sha1).left(8).toHex();
}

Lattice shiftedExtent(const RecipeState& state) {
    Lattice extent = extentOf(state.values);
    extent.x += state.place.at.u;
    // A profile is moved up the screen, not to another row of the land.
    extent.z += styleOf(state.values) == Style::Profile ? 0 : state.place.at.v;
    return extent;
}

} // namespace

Result<std::shared_ptr<const GeneratedGround>> GeneratedGround::of(const RecipeState& state,
                                                                   const Assets& assets) {
    const QString key = keyOf(state, sitesOf(state));
    auto& recent = assets.part<RecentGrounds>();
    if (auto known = recent.find(key)) {
        return known;
    }
    return checkExtent(state.values).and_then([&] { return partsOf(state, assets); }).map([&](Parts parts) {
        return recent.keep(key, std::shared_ptr<const GeneratedGround>(
                                    new GeneratedGround(state, key, std::move(parts), assets)));
    });
}

Result<GeneratedGround::Parts> GeneratedGround::partsOf(const RecipeState& state, const Assets& assets) {
    Parts parts;
    const auto into = [](auto& part, auto read) {
        return std::move(read).map([&](auto value) { part = std::move(value); });
    };
    return into(parts.paths, pathList().read(state.values))
        .and_then([&] { return into(parts.layers, layerList().read(state.values)); })
        .and_then([&] { return into(parts.plants, plantList().read(state.values)); })
        .and_then([&] { return into(parts.paintedLayers, paintFrom(state.data[paintedLayersKey])); })
        .and_then([&] { return into(parts.paintedPlants, paintFrom(state.data[paintedPlantsKey])); })
        .and_then([&] { return into(parts.land, NaturalLand::of(state, assets)); })
        .map([&] { return std::move(parts); });
}

std::shared_ptr<const GeneratedGround> GeneratedGround::of(const Level& level) {
    const auto state = std::ranges::find(level.recipes, terrainKind, &RecipeState::kind);
    if (state == level.recipes.end() || (*state)->isHidden) {
        return nullptr;
    }
    auto& last = level.assets.part<GroundOfRecipe>();
    const std::scoped_lock lock(last.mutex);
    if (last.state.lock() != *state) {
        last.ground = of(**state, level.assets).value_or(nullptr);
        last.state = *state;
    }
    return last.ground;
}

bool GeneratedGround::isMapsFolder(const QString& path) {
    static const QRegularExpression pattern("^terrain/[0-9a-f]{16}$");
    return pattern.match(path).hasMatch();
}

std::shared_ptr<const GeneratedGround> GeneratedGround::withMap(const Level& level, const QString& path) {
    const QString key = path.section('/', 1, 1);
    if (auto own = of(level); own && own->key() == key) {
        return own;
    }
    for (const auto& state : level.recipeMemory.detached) {
        if (state->kind == terrainKind && keyOf(*state, sitesOf(*state)) == key) {
            return of(*state, level.assets).value_or(nullptr);
        }
    }
    // A Terrain line that the designer edited may still name the maps of a recent run.
    return level.assets.part<RecentGrounds>().find(key);
}

GeneratedGround::GeneratedGround(const RecipeState& state, QString key, Parts parts, const Assets& assets)
    : style_(styleOf(state.values)), tileSamples_(tileSamplesOf(state.values)), shift_(state.place.at),
      extent_(shiftedExtent(state)),
      blockStep_((style_ == Style::Blocks ? state.values.number("step") : 1) * state.grid.cellSize),
      detailsAreObjects_(state.values.text("details") == "objects"), land_(std::move(parts.land)),
      remembersLand_(!sitesOf(state).empty() || !parts.paths.empty() || !parts.paintedLayers.empty() ||
                     !parts.paintedPlants.empty()),
      cover_(state.values, parts.layers, std::move(parts.paintedLayers)), data_(state.data) {
    const Values& values = state.values;
    const auto world = [&](std::int64_t sample) { return static_cast<double>(sample) * state.grid.cellSize; };
    facts_ = {.key = std::move(key),
              .area = {world(extent_.x), world(extent_.z), world(extent_.xAt(extent_.width - 1)),
                       world(extent_.zAt(extent_.depth - 1))},
              .isEndless = true,
              .spacing = state.grid.cellSize,
              .height = static_cast<float>(values.number("height")),
              .isArid = values.text("colors") == "arid"};
    if (values.number("sea-level") > 0) {
        facts_.seaLevel = typedValue(values.number("sea-level") * values.number("height"));
    }
    // A site lies above the sea, at a height that a line of the level can store exactly.
    const auto levelFor = [&](double mean) {
        const double dry = seaLevel() ? *seaLevel() + spacing() : 0;
        return (std::min(stepped(std::max(mean * height(), dry)), height()) - clearance()) / height();
    };
    sites_ = Sites(
        sitesOf(state), [&](const Lattice& lattice) { return land_->surfaces(lattice).ground; }, levelFor);
    takeLayers(state, parts.layers, assets);
    if (!parts.paths.empty() && style_ != Style::Profile) {
        paths_ = DrawnPaths(parts.paths, parts.layers,
                            {[&](const Lattice& lattice) { return surfacesUnderPaths(lattice); }, height(),
                             static_cast<float>(height() / spacing()),
                             static_cast<float>(values.number("sea-level"))});
        const RecipeState pathless{.version = state.version,
                                   .values =
                                       layerList().written(values, parts.layers).set("path", QJsonArray()),
                                   .data = state.data,
                                   .grid = state.grid,
                                   .place = state.place};
        pathlessKey_ = keyOf(pathless, sitesOf(state));
    }
    for (const Values& plant : parts.plants) {
        auto paint = parts.paintedPlants.extract(plant.text("name"));
        if (paint || (plant.flag("wild") && plant.number("density") > 0)) {
            species_.emplace_back(values, plant,
                                  paint ? std::optional(std::move(paint.mapped())) : std::nullopt);
        }
    }
}

void GeneratedGround::takeLayers(const RecipeState& state, const ListEntries& entries, const Assets& assets) {
    // Loaders know the colors of the standard layers, so a line names colors only if the layers were changed.
    const bool namesColors = entries != layerList().standard(state.values);
    for (const Values& entry : entries) {
        GroundLayer& layer = facts_.layers.emplace_back(groundLayerOf(entry));
        const QString texture = entry.text("texture");
        layer.texture = texture.isEmpty() ? nullptr : textureImage(state.data, texture, assets);
        lineLayers_.push_back({layer.name, namesColors ? QColor(layer.color).name() : QString(),
                               layer.texture ? texture : QString(), layer.tiling});
        blocks_.emplace_back(entry.text("tile"));
    }
}

QByteArray GeneratedGround::textureFile(const QString& name) const {
    return textureBytes(data_, name);
}

QString GeneratedGround::keyOver(const Lattice& lattice) const {
    // Slopes are measured between a sample's neighbors.
    return hasPaths() ? pathlessKey_ + QString::number(paths_.hashOver(unshifted(lattice).grown(1)), 36)
                      : key();
}

std::vector<Lattice> GeneratedGround::tiles() const {
    std::vector<Lattice> tiles;
    for (int row = 0; row + 1 < extent_.depth; row += tileSamples_ - 1) {
        for (int column = 0; column + 1 < extent_.width; column += tileSamples_ - 1) {
            tiles.push_back({extent_.xAt(column), extent_.zAt(row), tileSamples_, tileSamples_});
        }
    }
    return tiles;
}

TerrainLine GeneratedGround::lineOf(const Lattice& tile) const {
    const int cells = tileSamples_ - 1;
    const auto world = [&](std::int64_t sample) {
        return typedValue(static_cast<double>(sample) * spacing());
    };
    const auto file = [&](const QString& name, const char* extension) {
        return QString("%1/%2_%3_%4.%5")
            .arg(folder(), name, QString::number((tile.x - extent_.x) / cells),
                 QString::number((tile.z - extent_.z) / cells), extension);
    };
    TerrainLine line{.position = {world(tile.x), 0, world(tile.z)},
                     .size = {world(cells), height(), world(cells)},
                     .samples = tileSamples_,
                     .sea = seaLevel().value_or(0),
                     .heightmap = file("height", "raw"),
                     .water = hasInlandWater() ? file("water", "raw") : QString(),
                     .layers = lineLayers_};
    for (std::size_t first = 0; first < line.layers.size(); first += 4) {
        line.splats += file("splat" + QString::number(first / 4), "png");
    }
    for (TerrainLine::Layer& layer : line.layers) {
        layer.texture.prepend(layer.texture.isEmpty() ? QString() : folder() + '/');
    }
    for (const Species& species : species_) {
        if (!species.isTree() && !detailsAreObjects_) {
            // Not every prefab's name can be a file's.
            const QString prefab = species.prefab().text();
            const bool isStandard =
                std::ranges::any_of(plantKinds, [&](const PlantKind& kind) { return prefab == kind.prefab; });
            line.details.emplace_back(
                prefab, file(isStandard ? prefab : "detail" + QString::number(line.details.size()), "png"));
        }
    }
    return line;
}

std::optional<Lattice> GeneratedGround::tileNamed(const QString& heightmap) const {
    static const QRegularExpression name(R"(/height_(\d\d?)_(\d\d?)\.raw$)");
    const QRegularExpressionMatch match = name.match(heightmap);
    const int column = match.captured(1).toInt() * (tileSamples_ - 1);
    const int row = match.captured(2).toInt() * (tileSamples_ - 1);
    if (!match.hasMatch() || style_ != Style::Heightmap || column + 1 >= extent_.width ||
        row + 1 >= extent_.depth) {
        return std::nullopt;
    }
    return Lattice{extent_.xAt(column), extent_.zAt(row), tileSamples_, tileSamples_};
}

Lattice GeneratedGround::unshifted(Lattice lattice) const {
    lattice.x -= shift_.u;
    lattice.z -= style_ == Style::Profile ? 0 : shift_.v;
    return lattice;
}

std::optional<Patch> GeneratedGround::unshifted(const Patch& patch) const {
    std::optional<Patch> moved = shift_ == Cell() ? std::nullopt : std::optional(patch);
    if (moved) {
        moved->lattice = unshifted(patch.lattice);
    }
    return moved;
}

Surfaces GeneratedGround::surfacesUnderPaths(const Lattice& unshiftedLattice) const {
    Surfaces all =
        remembersLand_ ? land_->rememberedSurfaces(unshiftedLattice) : land_->surfaces(unshiftedLattice);
    sites_.flatten(all.ground, unshiftedLattice);
    return all;
}

Surfaces GeneratedGround::surfaces(const Lattice& unshiftedLattice) const {
    Surfaces all = surfacesUnderPaths(unshiftedLattice);
    if (hasPaths()) {
        paths_.build(all, unshiftedLattice);
        sites_.level(all.ground, unshiftedLattice);
    }
    if (all.water.size() > 0) {
        sites_.clear(all.water, unshiftedLattice, noWater);
    }
    return all;
}

void GeneratedGround::sampleHeights(Patch& patch) const {
    const Surfaces all = surfaces(unshifted(patch.lattice));
    patch.heights = all.ground * height();
    patch.water = (all.water > noWater).select(all.water * height(), noWater);
}

Splat GeneratedGround::splat(const Patch& patch) const {
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    Splat weights = cover_.splat(land, land_->scree(land.lattice));
    paths_.paint(weights, land.lattice);
    return weights;
}

Field GeneratedGround::openGround(const Patch& patch) const {
    Field open = Ground::openGround(patch);
    paths_.clear(open, unshifted(patch.lattice));
    sites_.clear(open, unshifted(patch.lattice));
    return open;
}

Field GeneratedGround::roomForPlants(const Patch& unshiftedPatch) const {
    const Lattice& lattice = unshiftedPatch.lattice;
    const Field scree = land_->scree(lattice);
    if (scree.size() == 0 && unshiftedPatch.water.size() == 0 && !hasPaths() && !cover_.isPainted()) {
        return {};
    }
    Field room = scree.size() > 0 ? Field(1.0F - scree) : Field(Field::Ones(lattice.width, lattice.depth));
    if (unshiftedPatch.water.size() > 0) {
        const auto bank = static_cast<float>(spacing() * 0.2);
        room = (unshiftedPatch.water + bank > unshiftedPatch.heights).select(0.0F, room);
    }
    cover_.clear(room, lattice);
    paths_.clear(room, lattice);
    return room;
}

Objects GeneratedGround::laidObjects() const {
    // Things lie close together along a path, so one square of ground serves several.
    constexpr int side = 32;
    Objects objects;
    Patch square{{0, 0, 0, 0}};
    for (auto [place, object] : paths_.laid()) {
        const QPointF world = worldPoint(place);
        if (!area().contains(world)) {
            continue;
        }
        const QPointF sample = world / spacing();
        const std::int64_t x = floorDivide(sampleBelow(sample.x()), side) * side;
        const std::int64_t z = floorDivide(sampleBelow(sample.y()), side) * side;
        if (square.lattice.width == 0 || square.lattice.x != x || square.lattice.z != z) {
            square.lattice = {x, z, side + 1, side + 1};
            sampleHeights(square);
        }
        const float ground = interpolated(square.heights, sample.x() - static_cast<double>(x),
                                          sample.y() - static_cast<double>(z));
        object.position = {inHundredths(world.x()), stepped(ground), inHundredths(world.y())};
        objects.push_back(object);
    }
    return objects;
}

/// Rounds a height for an object: to hundredths on a heightmap, and otherwise to whole steps. Blocks lie no
/// lower than the sea.
float GeneratedGround::stepped(double height) const {
    if (style_ == Style::Heightmap) {
        return inHundredths(height);
    }
    const double lowest = style_ == Style::Blocks ? seaLevel().value_or(0) : 0;
    return typedValue(std::round(std::max(height, lowest) / blockStep_) * blockStep_);
}

float GeneratedGround::standingHeight(double x, double z) const {
    const auto onBlock = [&](double place) {
        return style_ == Style::Heightmap ? place : std::round(place / spacing()) * spacing();
    };
    const Lattice nearest =
        unshifted(Lattice{sampleBelow(x / spacing() + 0.5), sampleBelow(z / spacing() + 0.5)});
    const double water =
        style_ == Style::Blocks && hasInlandWater() ? waterDepthAt(onBlock(x), onBlock(z)) : 0;
    return stepped(heightAt(onBlock(x), onBlock(z)) + water +
                   (sites_.isBare(nearest.x, nearest.z) ? clearance() : 0));
}

bool GeneratedGround::supports(const Object& object) const {
    return style_ == Style::Blocks ? holds(object) && !object.prefab.view().starts_with("Tile") &&
                                         std::ranges::count(blocks_, object.prefab) == 0
                                   : Ground::supports(object);
}

bool GeneratedGround::holds(const Object& object) const {
    return area().grown(spacing() / 2).contains({object.position.x, object.position.z});
}

Vec3 GeneratedGround::positionOn(const Patch& patch, int column, int row) const {
    const float water =
        style_ == Style::Blocks && patch.water.size() > 0 ? patch.water(column, row) : noWater;
    return {typedValue(static_cast<double>(patch.lattice.xAt(column)) * spacing()),
            stepped(std::max(patch.heights(column, row), water)),
            typedValue(static_cast<double>(patch.lattice.zAt(row)) * spacing())};
}

std::vector<Growth> GeneratedGround::growth(const Patch& patch) const {
    std::vector<Growth> all;
    all.reserve(species_.size());
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    const Field room = roomForPlants(land);
    for (const Species& species : species_) {
        const auto square = static_cast<float>(species.spacing() * species.spacing());
        all.push_back({species.prefab(), species.isTree(), species.density(land, room) / square});
        sites_.clear(all.back().density, land.lattice);
    }
    return all;
}

void GeneratedGround::scatter(const Patch& patch, Plants plants, Objects& objects) const {
    std::vector<bool> taken(patch.heights.size());
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    const Field room = roomForPlants(land);
    // Last kinds first, so that flowers are not crowded out by the grass.
    for (auto species = species_.rbegin(); species != species_.rend(); ++species) {
        if (species->isTree() != (plants == Plants::Trees)) {
            continue;
        }
        species->scatter(land, room, [&](int column, int row, Object object) {
            if (auto sample = taken[row * patch.lattice.width + column];
                !sample && !sites_.isBare(land.lattice.xAt(column), land.lattice.zAt(row))) {
                sample = true;
                object.position = positionOn(patch, column, row);
                objects.push_back(object);
            }
        });
    }
}

Objects GeneratedGround::plants(const Patch& patch) const {
    Objects objects;
    scatter(patch, Plants::Trees, objects);
    if (detailsAreObjects_) {
        scatter(patch, Plants::Details, objects);
    }
    return objects;
}

Objects GeneratedGround::scenery(const Patch& patch, Plants plants) const {
    Objects objects;
    scatter(patch, plants, objects);
    if (plants == Plants::Trees || detailsAreObjects_) {
        std::erase_if(objects, [&](const Object& plant) { return holds(plant); });
    }
    return objects;
}

} // namespace levelweft
