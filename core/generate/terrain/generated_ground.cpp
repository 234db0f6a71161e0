#include "core/generate/terrain/generated_ground.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/base/packed_text.h"
#include "core/generate/terrain/lists/layer_textures.h"
#include "core/generate/terrain/lists/terrain_lists.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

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

std::shared_ptr<const GeneratedGround> GeneratedGround::findByMapPath(const Level& level,
                                                                      const QString& path) {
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
      cachesLand_(!sitesOf(state).empty() || !parts.paths.empty() || !parts.paintedLayers.empty() ||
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
                             static_cast<float>(values.number("sea-level")),
                             [&](std::int64_t x, std::int64_t z) { return sites_.isBare(x, z); }});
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

QString GeneratedGround::cacheKeyOver(const Lattice& lattice) const {
    // Slopes are measured between a sample's neighbors.
    return hasPaths() ? pathlessKey_ + QString::number(paths_.hashOver(unshifted(lattice).grown(1)), 36)
                      : key();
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
    Surfaces all = cachesLand_ ? land_->cachedSurfaces(unshiftedLattice) : land_->surfaces(unshiftedLattice);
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

Field GeneratedGround::siteMask(const Lattice& lattice) const {
    Field mask = Field::Zero(lattice.width, lattice.depth);
    sites_.clear(mask, unshifted(lattice), 1);
    return mask;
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

} // namespace levelweft
