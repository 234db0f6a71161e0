#include "core/generate/terrain/generated_ground.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"

#include <QCache>
#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>

#include <bit>
#include <mutex>

namespace levelweft {
namespace {

using Style = GeneratedGround::Style;

/// Recipes are small and remembered for long; the grounds made from them are not.
struct Memory {
    std::mutex mutex;
    QCache<QString, RecipeState> recipes{512};
    QCache<QString, std::shared_ptr<const GeneratedGround>> grounds{4};
} memory;

Style styleOf(const Values& values) {
    const QString style = values.text("style");
    return style == "heightmap" ? Style::Heightmap : (style == "blocks" ? Style::Blocks : Style::Profile);
}

int tileSamplesOf(const Values& values) {
    const auto size = static_cast<unsigned>(values.integer("size"));
    return static_cast<int>(styleOf(values) == Style::Heightmap ? std::bit_ceil(std::max(size - 1, 32U)) + 1
                                                                : size);
}

/// Heightmap tiles share their edge samples; blocks do not.
Lattice extentOf(const Values& values) {
    const int shared = styleOf(values) == Style::Heightmap ? 1 : 0;
    const QSize size = values.size("tiles") * (tileSamplesOf(values) - shared) + QSize(shared, shared);
    return {values.point("origin").x(), values.point("origin").y(), size.width(), size.height()};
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

/// The same wherever the level lies, so the source's path is left out.
QString keyOf(const RecipeState& state) {
    QJsonObject all = state.values.json();
    all["source"] = state.data["source"]["checksum"];
    all["sculpted"] = state.data["sculpted"];
    all["spacing"] = state.grid.cellSize;
    all["version"] = state.version;
    const QByteArray json = QJsonDocument(all).toJson(QJsonDocument::Compact);
    return QCryptographicHash::hash(json, QCryptographicHash::Sha1).left(8).toHex();
}

} // namespace

Result<std::shared_ptr<const GeneratedGround>> GeneratedGround::of(const RecipeState& state) {
    const QString key = keyOf(state);
    const std::scoped_lock lock(memory.mutex);
    if (const auto* known = memory.grounds.object(key)) {
        return *known;
    }
    auto source = unpackedHeightmap(state.data["source"].toObject());
    if (!source && state.data.contains("source")) {
        return fail("the copy of the heightmap in the recipe file is damaged");
    }
    return checkExtent(state.values)
        .and_then([&] { return Sculpting::fromJson(state.data["sculpted"].toObject()); })
        .map([&](Sculpting sculpting) {
            const std::shared_ptr<const GeneratedGround> ground(
                new GeneratedGround(state, key, std::move(source), std::move(sculpting)));
            memory.grounds.insert(key, new std::shared_ptr(ground));
            memory.recipes.insert(
                key, new RecipeState{state.kind, state.version, state.values, state.data, state.grid});
            return ground;
        });
}

std::shared_ptr<const GeneratedGround> GeneratedGround::of(const Level& level) {
    return level.recipe && level.recipe->kind == terrainKind ? of(*level.recipe).value_or(nullptr) : nullptr;
}

bool GeneratedGround::isMapsFolder(const QString& path) {
    static const QRegularExpression pattern("^terrain/[0-9a-f]{16}$");
    return pattern.match(path).hasMatch();
}

std::shared_ptr<const GeneratedGround> GeneratedGround::withMap(const QString& path) {
    std::unique_lock lock(memory.mutex);
    const RecipeState* known = memory.recipes.object(path.section('/', 1, 1));
    if (!known) {
        return nullptr;
    }
    const RecipeState state = *known;
    lock.unlock();
    return of(state).value_or(nullptr);
}

GeneratedGround::GeneratedGround(const RecipeState& state, QString key,
                                 std::shared_ptr<const Heightmap> source, Sculpting sculpting)
    : style_(styleOf(state.values)), tileSamples_(tileSamplesOf(state.values)),
      extent_(extentOf(state.values)),
      blockStep_((style_ == Style::Blocks ? state.values.number("step") : 1) * state.grid.cellSize),
      detailsAreObjects_(state.values.text("details") == "objects"),
      landform_(state.values, std::move(source), extent_), bands_(state.values),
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

Field GeneratedGround::shares(const Lattice& lattice) const {
    Field heights = landform_.shares(lattice);
    sculpting_.applyTo(heights, lattice);
    heights = heights.max(0.0F).min(1.0F);
    return heights;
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
    return stepped(heightAt(onBlock(x), onBlock(z)));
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
    for (const Species& species : species_) {
        const auto square = static_cast<float>(species.spacing() * species.spacing());
        all.push_back({species.prefab(), species.isTree(), species.density(patch) / square});
    }
    return all;
}

void GeneratedGround::scatter(const Patch& patch, Plants plants, Objects& objects) const {
    std::vector<bool> taken(patch.heights.size());
    // Last kinds first, so that flowers are not crowded out by the grass.
    for (auto species = species_.rbegin(); species != species_.rend(); ++species) {
        if (species->isTree() != (plants == Plants::Trees)) {
            continue;
        }
        species->scatter(patch, [&](int column, int row, Object object) {
            if (auto sample = taken[row * patch.lattice.width + column]; !sample) {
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
