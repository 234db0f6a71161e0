#include "core/generate/terrain/terrain_recipe.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/profile.h"

#include <QFileInfo>
#include <QtMath>

namespace levelweft {
namespace {

using Style = GeneratedGround::Style;

void appendBlocks(Objects& objects, const GeneratedGround& ground, const Patch& patch) {
    const Name grass("TileGrass");
    const Name water("TileWater");
    const std::array<Name, SplatLayerCount> tiles = {Name("TileSand"), grass, grass, Name("TileRock"),
                                                     Name("TileSnow")};
    const Splat splat = ground.splat(patch);
    for (int row = 0; row < patch.lattice.depth; ++row) {
        for (int column = 0; column < patch.lattice.width; ++column) {
            const auto weights = splatBytes(splat, column, row);
            const bool flooded = patch.heights(column, row) < ground.seaLevel().value_or(0);
            objects.push_back({flooded ? water : tiles[std::ranges::max_element(weights) - weights.begin()],
                               ground.positionOn(patch, column, row)});
        }
    }
}

/// A line for each tile, but for those whose line the designer has edited.
Objects tileLines(const GeneratedGround& ground, const Objects& pinned) {
    QStringList edited;
    for (const Object& object : pinned) {
        if (const auto line = TerrainLine::from(object)) {
            edited += line->heightmap;
        }
    }
    Objects objects;
    for (const Lattice& tile : ground.style() == Style::Heightmap ? ground.tiles() : std::vector<Lattice>()) {
        if (const TerrainLine line = ground.lineOf(tile); !edited.contains(line.heightmap)) {
            objects.push_back(line.object());
        }
    }
    return objects;
}

/// The lines, blocks and plants of the whole extent, made piece by piece on every core.
Result<Objects> objectsOn(const GeneratedGround& ground, const Objects& pinned, const Progress& progress) {
    const std::vector<Lattice> pieces = ground.extent().pieces();
    std::vector<Objects> made(pieces.size());
    std::atomic<std::int64_t> count = 0;
    parallelFor(pieces.size(), [&](std::size_t at) {
        if (progress.cancelled() || count > limits::objects) {
            return;
        }
        const Patch patch = ground.patch(pieces[at]);
        if (ground.style() == Style::Blocks) {
            appendBlocks(made[at], ground, patch);
        }
        std::ranges::copy(ground.plants(patch), std::back_inserter(made[at]));
        count += std::ssize(made[at]);
        progress.report(static_cast<double>(at) / static_cast<double>(pieces.size()));
    });
    if (progress.cancelled() || count > limits::objects) {
        return progress.cancelled() ? cancellation() : fail(limits::tooManyObjects);
    }
    Objects objects = tileLines(ground, pinned);
    objects.reserve(objects.size() + count);
    for (Objects& piece : made) {
        std::ranges::copy(std::exchange(piece, {}), std::back_inserter(objects));
    }
    return objects;
}

QStringList notesOn(const RecipeState& state, const GeneratedGround& ground) {
    QStringList notes;
    if (ground.style() == Style::Heightmap && ground.tiles().front().width != state.values.integer("size")) {
        notes += QString("Unity takes heightmaps of 2^n+1 samples a side, so %1 became %2.")
                     .arg(state.values.integer("size"))
                     .arg(ground.tiles().front().width);
    }
    if (const QString assumed = state.data["source"]["note"].toString(); !assumed.isEmpty()) {
        notes += assumed;
    }
    if (state.data["sourceIsMissing"].toBool()) {
        notes += "The source heightmap is missing, so the recipe's copy of it was used.";
    }
    return notes;
}

Result<RecipeOutput> generate(const RecipeState& state, const Assets& assets, const Progress& progress) {
    return GeneratedGround::of(state, assets)
        .and_then([&](const std::shared_ptr<const GeneratedGround>& ground) {
            Result<Objects> objects = ground->style() == Style::Profile
                                          ? profileOf(*ground)
                                          : objectsOn(*ground, state.pins.objects, progress);
            return std::move(objects).map(
                [&](Objects made) { return RecipeOutput{std::move(made), notesOn(state, *ground)}; });
        });
}

Result<> copySource(RecipeState& state) {
    const QString path = state.values.text("source");
    state.data.remove("sourceIsMissing");
    if (path.isEmpty()) {
        state.data.remove("source");
        return {};
    }
    if (!QFileInfo::exists(path) && state.data.contains("source")) {
        state.data["sourceIsMissing"] = true;
        return {};
    }
    return packedHeightmap(state.values, state.data.value("source").toObject())
        .map([&](const QJsonObject& packed) { state.data["source"] = packed; });
}

Result<> prepare(RecipeState& state, const Palette&, const Assets&) {
    if (const QString applied = state.data.value("preset").toString();
        applied != state.values.text("preset")) {
        state.values = withPresetApplied(state.values, applied);
        state.data["preset"] = state.values.text("preset");
    }
    return copySource(state);
}

/// A tile's line that the designer edited, pointed at the new maps. It keeps their own properties.
Object carriedLine(const Object& object, const GeneratedGround& from, const GeneratedGround& to) {
    const QString heightmap = TerrainLine::from(object)->heightmap;
    const std::optional<Lattice> before = from.tileNamed(heightmap);
    const std::optional<Lattice> after = to.tileNamed(heightmap);
    if (!before || !after || !heightmap.startsWith(from.folder())) {
        return object;
    }
    const Object original = from.lineOf(*before).object();
    Object carried = to.lineOf(*after).object();
    for (const auto& [key, value] : object.fields.entries()) {
        if (original.fields.value(key) != value) {
            carried.fields = carried.fields.with(key, value);
        }
    }
    carried.position = object.position == original.position ? carried.position : object.position;
    return carried;
}

void carryOnTop(const GeneratedGround& from, const GeneratedGround& to, CarriedEdits& edits) {
    parallelFor(edits.was.size(), [&](std::size_t at) {
        const Object& object = edits.was[at];
        edits.now[at] = isTerrainLine(object) ? carriedLine(object, from, to)
                                              : followingGround(object, from, edits.now[at], to);
    });
}

void carry(CarriedEdits& edits) {
    const auto from = GeneratedGround::of(edits.before, edits.assets).value_or(nullptr);
    const auto to = GeneratedGround::of(edits.after, edits.assets).value_or(nullptr);
    if (!from || !to || from->key() == to->key()) {
        return;
    }
    if (edits.before.grid.plane == Plane::XZ && edits.after.grid.plane == Plane::XZ) {
        carryOnTop(*from, *to, edits);
    } else if (edits.before.grid == edits.after.grid && from->style() == Style::Profile &&
               to->style() == Style::Profile) {
        carryAlongProfile(*from, *to, edits);
    }
}

/// A line that stands where the recipe's own is gone, with maps that a recipe has named otherwise.
bool isFromAnotherRun(const Object& object, const Objects& gone) {
    const std::optional<TerrainLine> line = TerrainLine::from(object);
    const auto folderOf = [](const TerrainLine& some) { return some.heightmap.section('/', -3, -2); };
    return line && GeneratedGround::isMapsFolder(folderOf(*line)) &&
           std::ranges::any_of(gone, [&](const Object& own) {
               const std::optional<TerrainLine> ownLine = TerrainLine::from(own);
               return ownLine && folderOf(*ownLine) != folderOf(*line);
           });
}

OwnGrid ownGrid(const RecipeState& state) {
    const Lattice samples = extentOf(state.values);
    const bool isProfile = state.values.text("style") == "profile";
    const int rows =
        isProfile ? qCeil(state.values.number("height") / state.grid.cellSize) + 1 : samples.depth;
    return {.level = state.grid,
            .origin = QPointF(state.place.at.u, state.place.at.v),
            .extent = {static_cast<int>(samples.x), isProfile ? 0 : static_cast<int>(samples.z),
                       samples.width, rows}};
}

std::shared_ptr<const Ground> groundFromAbove(const RecipeState& state, const Assets& assets) {
    return state.grid.plane == Plane::XZ ? GeneratedGround::of(state, assets).value_or(nullptr) : nullptr;
}

const Registration<Recipe> registration([] {
    return Recipe{.order = 20,
                  .kind = terrainKind,
                  .label = "Terrain",
                  .parameters = terrainParameters(),
                  .grid =
                      [](const Values& values) {
                          return Grid{values.text("style") == "profile" ? Plane::XY : Plane::XZ,
                                      values.number("spacing")};
                      },
                  .ownGrid = ownGrid,
                  .generate = generate,
                  .pinsWholeCells = true,
                  .reachesBeyondExtent = true,
                  .prepare = prepare,
                  .carry = carry,
                  .isFromAnotherRun = isFromAnotherRun,
                  .ground = groundFromAbove,
                  .isPlaceless = isTerrainLine};
});

} // namespace

RecipeRequest terrainRequest(const Values& values, QJsonObject data) {
    data["preset"] = values.text("preset");
    return {terrainKind, values, data};
}

} // namespace levelweft
