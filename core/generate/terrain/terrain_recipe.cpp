#include "core/generate/terrain/terrain_recipe.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/lists/layer_textures.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/paths/way_finder.h"
#include "core/generate/terrain/profile.h"

#include <QFileInfo>
#include <QtMath>

namespace levelweft {
namespace {

using Style = GeneratedGround::Style;

void appendBlocks(Objects& objects, const GeneratedGround& ground, const Patch& patch) {
    const Name water("TileWater");
    const Splat splat = ground.splat(patch);
    const Field depths = ground.waterDepths(patch);
    for (int row = 0; row < patch.lattice.depth; ++row) {
        for (int column = 0; column < patch.lattice.width; ++column) {
            const auto weights = splatBytes(splat, column, row);
            const Name block = ground.blockOf(std::ranges::max_element(weights) - weights.begin());
            objects.push_back(
                {depths(column, row) > 0 ? water : block, ground.positionOn(patch, column, row)});
        }
    }
}

Objects objectsOnPiece(const GeneratedGround& ground, const Lattice& piece) {
    Objects objects;
    const Patch patch = ground.patch(piece);
    if (ground.style() == Style::Blocks) {
        appendBlocks(objects, ground, patch);
    }
    std::ranges::copy(ground.plants(patch), std::back_inserter(objects));
    return objects;
}

/// The size of this cache is counted in objects.
struct RecentPieces : Recent<Objects, 1 << 20> {};

/// Caches `objectsOnPiece`, because dragging a path's handle leaves most pieces unchanged.
Objects cachedObjectsOnPiece(const GeneratedGround& ground, const Lattice& piece, const Assets& assets) {
    auto& recent = assets.part<RecentPieces>();
    const QString key = textOf(piece) + ground.cacheKeyOver(piece);
    if (const auto known = recent.find(key)) {
        return *known;
    }
    const auto made = std::make_shared<const Objects>(objectsOnPiece(ground, piece));
    return *recent.keep(key, made, std::ssize(*made) + 256);
}

/// Returns a Terrain line for each tile, except where the designer has an edited line for it.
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
Result<Objects> objectsOn(const GeneratedGround& ground, const Objects& pinned, const Assets& assets,
                          const Progress& progress) {
    const std::vector<Lattice> pieces = ground.extent().pieces();
    std::vector<Objects> made(pieces.size());
    std::atomic<std::int64_t> count = 0;
    parallelFor(pieces.size(), [&](std::size_t at) {
        if (progress.cancelled() || count > limits::objects) {
            return;
        }
        made[at] = ground.hasPaths() ? cachedObjectsOnPiece(ground, pieces[at], assets)
                                     : objectsOnPiece(ground, pieces[at]);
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
    std::ranges::copy(ground.laidObjects(), std::back_inserter(objects));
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
    const bool wantsArea = state.values.number("erosion") > 0 || state.values.integer("rivers") > 0 ||
                           !state.values.list("path").isEmpty();
    if (wantsArea && ground.style() == Style::Profile) {
        notes += "Erosion, rivers and paths need the heightmap or the blocks style.";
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
                                          : objectsOn(*ground, state.pins.objects, assets, progress);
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

/// Replaces the points of the paths that ask for it with a gentle way through them.
Result<> findWays(RecipeState& state, const Assets& assets) {
    Result<ListEntries> paths = pathList().read(state.values);
    const auto wantsWay = [](const Values& path) { return path.flag("find-way"); };
    if (!paths || std::ranges::none_of(*paths, wantsWay)) {
        return paths.map([](const ListEntries&) {});
    }
    ListEntries laid = *paths;
    std::erase_if(laid, wantsWay);
    RecipeState without = state;
    without.values = pathList().written(state.values, laid);
    return GeneratedGround::of(without, assets)
        .map([&](const std::shared_ptr<const GeneratedGround>& ground) {
            for (Values& path : *paths) {
                const QPolygonF stops = wantsWay(path) ? pointsOf(path) : QPolygonF();
                QPolygonF points = stops.mid(0, 1);
                for (qsizetype at = 1; at < stops.size(); ++at) {
                    const QPolygonF way =
                        findGentleWay(*ground, ground->worldPoint(stops[at - 1]),
                                      ground->worldPoint(stops[at]), path.number("grade") / 100);
                    std::transform(way.begin() + 1, way.end(), std::back_inserter(points),
                                   [&](QPointF world) { return ground->ownPoint(world); });
                }
                if (!points.isEmpty()) {
                    setPoints(path.set("find-way", false), points);
                }
            }
            state.values = pathList().written(state.values, *paths);
        });
}

void noteImpliedValues(RecipeState& state) {
    const QStringList before = std::exchange(state.omittedDefaults, {});
    for (const Parameter& parameter : terrainParameters()) {
        if (isOptionalSetting(parameter.name) ? state.values.json()[parameter.name] == parameter.initial
                                              : before.contains(parameter.name)) {
            state.omittedDefaults += parameter.name;
        }
    }
}

Result<> prepare(RecipeState& state, const Palette&, const Assets& assets) {
    if (const QString applied = state.data.value("preset").toString();
        applied != state.values.text("preset")) {
        state.values = withPresetApplied(state.values, applied);
        state.data["preset"] = state.values.text("preset");
    }
    noteImpliedValues(state);
    dropUnlistedPaint(state.values, state.data);
    return copySource(state).and_then([&] { return copyTextures(state.values, state.data); }).and_then([&] {
        return findWays(state, assets);
    });
}

/// Points a Terrain line that the designer edited at the new maps, and keeps the edited fields.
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

/// A Terrain line is from another run if it names a folder of generated maps other than that of a missing
/// line.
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
                  .spansWholeOutput = isTerrainLine};
});

} // namespace

RecipeRequest terrainRequest(const Values& values, QJsonObject data) {
    data["preset"] = values.text("preset");
    return {terrainKind, values, data};
}

RecipeRequest draftOf(RecipeRequest request, const Level& level) {
    const RecipeState state{.values = request.values, .data = request.data, .grid = level.grid};
    if (const NaturalLand::Draft draft = NaturalLand::draftFor(state, level.assets);
        draft != NaturalLand::Draft::Nothing) {
        request.data[draftKey] = static_cast<int>(draft);
    }
    return request;
}

} // namespace levelweft
