#include "core/generate/terrain/generated_ground.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/base/packed_text.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>

#include <bit>
#include <mutex>

namespace levelweft {
namespace {

using Style = GeneratedGround::Style;

struct RecentGrounds : Recent<GeneratedGround, 4> {};
/// Every step of a slider asks for the same one.
struct RecentSources : Recent<Heightmap, 1> {};

/// Every tile of every view asks for a level's ground, and its key takes a while to work out.
struct GroundOfRecipe {
    std::mutex mutex;
    std::weak_ptr<const RecipeState> state;
    std::shared_ptr<const GeneratedGround> ground;
};

Style styleOf(const Values& values) {
    const QString style = values.text("style");
    return style == "heightmap" ? Style::Heightmap : (style == "blocks" ? Style::Blocks : Style::Profile);
}

int tileSamplesOf(const Values& values) {
    const auto size = static_cast<unsigned>(values.integer("size"));
    return static_cast<int>(styleOf(values) == Style::Heightmap ? std::bit_ceil(std::max(size - 1, 32U)) + 1
                                                                : size);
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

/// The same wherever the level lies, so the source stands in it by its checksum, which covers its settings.
/// Maps are named after it, so what is at its default is left out.
QString keyOf(const RecipeState& state, const std::vector<QRect>& sites) {
    QJsonObject all = state.values.json();
    for (const QString& name : all.keys().filter("source-")) {
        all.remove(name);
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

std::shared_ptr<const Heightmap> sourceOf(const RecipeState& state, const Assets& assets) {
    const QJsonObject packed = state.data["source"].toObject();
    auto& recent = assets.part<RecentSources>();
    const auto known = recent.find(packed["checksum"].toString());
    return known ? known : recent.keep(packed["checksum"].toString(), unpackedHeightmap(packed));
}

Lattice shiftedExtent(const RecipeState& state) {
    Lattice extent = extentOf(state.values);
    extent.x += state.place.at.u;
    // A profile is moved up the screen, not to another row of the land.
    extent.z += styleOf(state.values) == Style::Profile ? 0 : state.place.at.v;
    return extent;
}

} // namespace

/// Heightmap tiles share their edge samples; blocks do not.
Lattice extentOf(const Values& values) {
    const int shared = styleOf(values) == Style::Heightmap ? 1 : 0;
    const QSize size = values.size("tiles") * (tileSamplesOf(values) - shared) + QSize(shared, shared);
    return {values.point("origin").x(), values.point("origin").y(), size.width(), size.height()};
}

Result<std::shared_ptr<const GeneratedGround>> GeneratedGround::of(const RecipeState& state,
                                                                   const Assets& assets) {
    const QString key = keyOf(state, sitesOf(state));
    auto& recent = assets.part<RecentGrounds>();
    if (auto known = recent.find(key)) {
        return known;
    }
    auto source = sourceOf(state, assets);
    if (!source && state.data.contains("source")) {
        return fail("the copy of the heightmap in the recipe file is damaged");
    }
    return checkExtent(state.values)
        .and_then([&] { return Sculpting::fromJson(state.data["sculpted"].toObject()); })
        .map([&](Sculpting sculpting) {
            return recent.keep(key, std::shared_ptr<const GeneratedGround>(new GeneratedGround(
                                        state, key, std::move(source), std::move(sculpting), assets)));
        });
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
    // A line that the designer keeps may still name the ground of a moment ago.
    return level.assets.part<RecentGrounds>().find(key);
}

GeneratedGround::GeneratedGround(const RecipeState& state, QString key,
                                 std::shared_ptr<const Heightmap> source, Sculpting sculpting,
                                 const Assets& assets)
    : style_(styleOf(state.values)), tileSamples_(tileSamplesOf(state.values)), shift_(state.place.at),
      extent_(shiftedExtent(state)),
      blockStep_((style_ == Style::Blocks ? state.values.number("step") : 1) * state.grid.cellSize),
      detailsAreObjects_(state.values.text("details") == "objects"),
      landform_(state.values, std::move(source), extentOf(state.values)), bands_(state.values),
      sculpting_(std::move(sculpting)) {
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
    // A site lies clear of the water, at a height that a line can hold.
    const auto levelFor = [&](double mean) {
        const double dry = seaLevel() ? *seaLevel() + spacing() : 0;
        return (std::min(stepped(std::max(mean * height(), dry)), height()) - clearance()) / height();
    };
    sites_ = Sites(sitesOf(state), [&](const Lattice& lattice) { return sculptedShares(lattice); }, levelFor);
    if (!sitesOf(state).empty()) {
        auto& recent = assets.part<Recent<UnleveledPieces, 1>>();
        const QString landKey = keyOf(state, {});
        unleveled_ = recent.find(landKey);
        unleveled_ = unleveled_ ? unleveled_ : recent.keep(landKey, std::make_shared<UnleveledPieces>());
    }
    for (const PlantKind& kind : plantKinds) {
        if (values.number(QString(kind.key) + "-density") > 0) {
            species_.emplace_back(values, kind);
        }
    }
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
                     .splats = {file("splat0", "png"), file("splat1", "png")}};
    for (const Species& species : species_) {
        if (!species.isTree() && !detailsAreObjects_) {
            line.details.emplace_back(species.prefab().text(), file(species.prefab().text(), "png"));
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

Field GeneratedGround::sculptedShares(const Lattice& unshiftedLattice) const {
    Field heights = landform_.shares(unshiftedLattice);
    sculpting_.applyTo(heights, unshiftedLattice);
    heights = heights.max(0.0F).min(1.0F);
    return heights;
}

Field GeneratedGround::rememberedShares(const Lattice& unshiftedLattice) const {
    constexpr qsizetype fewestSamples = 1000;
    constexpr qsizetype mostSamples = 1 << 16;
    const qsizetype samples = qsizetype{unshiftedLattice.width} * unshiftedLattice.depth;
    if (!unleveled_ || samples < fewestSamples || samples > mostSamples) {
        return sculptedShares(unshiftedLattice);
    }
    const QString key = textOf(unshiftedLattice);
    const std::shared_ptr<const Field> known = unleveled_->recent.find(key);
    return known ? *known
                 : *unleveled_->recent.keep(key, std::make_shared<Field>(sculptedShares(unshiftedLattice)),
                                            samples);
}

Field GeneratedGround::shares(const Lattice& lattice) const {
    Field heights = rememberedShares(unshifted(lattice));
    sites_.flatten(heights, unshifted(lattice));
    return heights;
}

Splat GeneratedGround::splat(const Patch& patch) const {
    const std::optional<Patch> moved = unshifted(patch);
    return bands_.splat(moved ? *moved : patch);
}

/// Heightmaps give hundredths. Blocks give whole steps, and lie no lower than the water.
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
    return stepped(heightAt(onBlock(x), onBlock(z)) +
                   (sites_.isBare(nearest.x, nearest.z) ? clearance() : 0));
}

bool GeneratedGround::supports(const Object& object) const {
    return style_ == Style::Blocks ? holds(object) && !object.prefab.view().starts_with("Tile")
                                   : Ground::supports(object);
}

bool GeneratedGround::holds(const Object& object) const {
    return area().grown(spacing() / 2).contains({object.position.x, object.position.z});
}

Vec3 GeneratedGround::positionOn(const Patch& patch, int column, int row) const {
    return {typedValue(static_cast<double>(patch.lattice.xAt(column)) * spacing()),
            stepped(patch.heights(column, row)),
            typedValue(static_cast<double>(patch.lattice.zAt(row)) * spacing())};
}

std::vector<Growth> GeneratedGround::growth(const Patch& patch) const {
    std::vector<Growth> all;
    all.reserve(species_.size());
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    for (const Species& species : species_) {
        const auto square = static_cast<float>(species.spacing() * species.spacing());
        all.push_back({species.prefab(), species.isTree(), species.density(land) / square});
        sites_.clear(all.back().density, land.lattice);
    }
    return all;
}

void GeneratedGround::scatter(const Patch& patch, Plants plants, Objects& objects) const {
    std::vector<bool> taken(patch.heights.size());
    const std::optional<Patch> moved = unshifted(patch);
    const Patch& land = moved ? *moved : patch;
    // Last kinds first, so that flowers are not crowded out by the grass.
    for (auto species = species_.rbegin(); species != species_.rend(); ++species) {
        if (species->isTree() != (plants == Plants::Trees)) {
            continue;
        }
        species->scatter(land, [&](int column, int row, Object object) {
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
