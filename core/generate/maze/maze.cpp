#include "core/generate/maze/maze.h"

#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/generate/blocks/gateways.h"
#include "core/generate/blocks/tile_edits.h"
#include "core/generate/blocks/tile_pins.h"
#include "core/generate/maze/maze_layout.h"
#include "core/generate/maze/maze_raised_parts.h"
#include "core/generate/maze/maze_shape.h"

#include <QJsonArray>

namespace levelweft {
namespace {

/// Each stage has its own random sequence, so that changing one setting disturbs no other stage.
enum Stage { Carving, Rooms, Joining, Placing, Braiding, Rerolling, Building, CarvingUpstairs };

struct Draft {
    Plan plan;
    RaisedParts raisedParts;
    int rooms = 0;
    /// The number of the attempt that made this draft. Each attempt carves differently from the same seed.
    int carving = 0;
};

Random randomFor(const MazeSettings& settings, Stage stage, int turn) {
    return Random(hashOf(settings.seed, stage, turn));
}

/// The walls that the algorithm opens on all storeys.
Tiles::Indexes wallsToOpen(const Tiles& blank, const MazeSettings& settings, int carving) {
    Random random = randomFor(settings, Carving, carving);
    Tiles::Indexes walls = carvedWalls(blank, settings, random);
    random = randomFor(settings, CarvingUpstairs, carving);
    for (int storey = 1; storey < blank.storeys(); ++storey) {
        for (const Tiles::Index wall : carvedWalls(blank, settings, random)) {
            walls.push_back(blank.at(onStorey(blank.tileOf(wall), storey)));
        }
    }
    // Stairs and bridges add loops, and each loop is broken at whichever of its walls comes last in this
    // list. Shuffling makes that a random wall.
    if (settings.floors > 1 || settings.bridges > 0) {
        random.shuffle(walls);
    }
    return walls;
}

/// Closes the corners that stairs and bridges have cut off.
void closeCutOffParts(Tiles& tiles) {
    if (const OpenParts parts(tiles); parts.members.size() > 1) {
        closeUnreached(tiles, FloodFill(tiles, parts.members[parts.largest()].front()));
    }
}

Draft draftFor(const Tiles& blank, const RaisedParts& kept, const MazeSettings& settings,
               const PinnedPieces& pinned, int carving) {
    Tiles tiles = blank;
    Random forBuilding = randomFor(settings, Building, carving);
    Random forRooms = randomFor(settings, Rooms, carving);
    Random forJoining = randomFor(settings, Joining, carving);
    Random forBraiding = randomFor(settings, Braiding, carving);
    RaisedParts raisedParts = withStairsAndBridges(tiles, kept, settings, forBuilding);
    const int rooms = openRooms(tiles, settings, forRooms);
    joinOpenTiles(tiles, wallsToOpen(blank, settings, carving), forJoining);
    if (!raisedParts.flights.empty() || !raisedParts.bridges.empty()) {
        closeCutOffParts(tiles);
    }
    // Without locks, loops are opened now, so that the spawn and the exit are placed truly far apart. With
    // locks they are opened afterwards, so that no loop bypasses a door.
    braid(tiles, settings.locks() > 0 || !pinned.locks.empty() ? 0 : settings.braid, forBraiding);
    const auto forPlacing = [&](int variation) {
        return randomFor(settings, Placing, carving * (pinned.spawn ? 1 : spawnVariations) + variation);
    };
    return {placePuzzle(tiles, settings, pinned, forPlacing), std::move(raisedParts), rooms, carving};
}

/// Returns the first draft in which the whole puzzle fits, or else the one in which most of it does.
Draft bestDraft(const RecipeState& state, const MazeSettings& settings, PinnedPieces& pinned,
                QStringList& notes, const Progress& progress) {
    Tiles blank(settings.form());
    if (state.data.contains("shape") && !applyShape(blank, state.data["shape"].toObject())) {
        notes += "The shape has separate parts at this size. The maze fills the largest.";
    }
    blank.stack(settings.floors);
    const TileDrawing drawing = mazeDrawing(state);
    const Pins& pins = state.plannedPins ? *state.plannedPins : state.pins;
    pinned = applyPins(blank, drawing, state, pins);
    const RaisedParts kept = keepPinnedRaisedParts(blank, drawing, state, pins);
    Gateways(state).open(blank, pinned);
    const int carvings = std::clamp(2'000'000 / blank.size(), 1, 40);
    Draft best = draftFor(blank, kept, settings, pinned, 0);
    for (int carving = 1; carving < carvings && best.plan.puzzle.faults > 0 && !progress.cancelled();
         ++carving) {
        if (Draft draft = draftFor(blank, kept, settings, pinned, carving);
            draft.plan.puzzle.faults < best.plan.puzzle.faults) {
            best = std::move(draft);
        }
    }
    Random forBraiding = randomFor(settings, Braiding, best.carving);
    braid(best.plan.tiles, settings.locks() > 0 || !pinned.locks.empty() ? settings.braid : 0, forBraiding);
    return best;
}

Result<> checkFloors(const RecipeState& state, const MazeSettings& settings) {
    if ((settings.floors > 1 || settings.bridges > 0) && state.grid.plane != Plane::XZ) {
        return fail("floors and bridges need a level that is seen from above");
    }
    if (settings.floors > 1 && settings.style == WallStyle::City) {
        return fail("a city has one floor, because its buildings would stand through the next");
    }
    if (qint64{settings.form().size.width()} * settings.form().size.height() * settings.floors >
        limits::objects) {
        return fail(limits::tooManyObjects);
    }
    return {};
}

/// Whether the puzzle fails to fit even with no pins. Such a request is refused, whereas pins that are in the
/// way only cause a note.
bool failsWithoutPins(RecipeState state, const MazeSettings& settings, const Progress& progress) {
    state.pins = {};
    state.plannedPins.reset();
    state.bystanders.clear();
    PinnedPieces none;
    QStringList ignored;
    return bestDraft(state, settings, none, ignored, progress).plan.puzzle.faults > 0;
}

Result<RecipeOutput> generate(const RecipeState& state, const Assets& /*assets*/, const Progress& progress) {
    const MazeSettings settings(state.values);
    if (const Result<> possible = checkFloors(state, settings); !possible) {
        return fail(possible.error());
    }
    const bool hasPins = !state.pins.cells.empty() || !state.bystanders.empty();
    const QString maze = QString("a maze of %1 x %2 cells%3")
                             .arg(settings.width)
                             .arg(settings.height)
                             .arg(state.data.contains("shape") ? " in this shape" : "");
    RecipeOutput output;
    PinnedPieces pinned;
    Draft draft = bestDraft(state, settings, pinned, output.notes, progress);
    auto& [tiles, puzzle] = draft.plan;
    if (progress.cancelled()) {
        return cancellation();
    }
    if (puzzle.faults > 0) {
        if (!hasPins || failsWithoutPins(state, settings, progress)) {
            return fail(
                puzzle.exit < 0 && settings.floors > 1
                    ? Error{maze + " has no room for stairs through " + counted(settings.floors, "floor")}
                    : noRoomForPuzzle(maze, settings));
        }
        output.notes += pinsBlockPuzzle;
    }
    output.notes += strayNotes(pinned, state);
    for (const auto& [noun, made, wanted] :
         {std::tuple("room", draft.rooms, settings.rooms),
          std::tuple("bridge", static_cast<int>(draft.raisedParts.bridges.size()), settings.bridges)}) {
        if (made < wanted && !hasPins) {
            return fail(maze + " has no room for " + counted(wanted, noun) + "; " +
                        counted(made, "fits", "fit"));
        }
        if (made < wanted) {
            output.notes += "There was space for only " + counted(made, noun) + '.';
        }
    }
    const Result<QStringList> populated = addEnemiesAndCoins(draft.plan, settings, pinned, maze, hasPins);
    if (!populated) {
        return fail(populated.error());
    }
    output.notes += *populated;
    Gateways(state).fitPuzzle(tiles, puzzle);
    applyRerolls(tiles, state, [&](int turn) { return randomFor(settings, Rerolling, turn); });
    const TileDrawing drawing = mazeDrawing(state);
    const Objects pieces = drawing.piecesOf(draft.plan);
    const Objects raised = drawRaisedParts(tiles, draft.raisedParts, drawing);
    output.objects = drawing.objects(tiles, raised, pieces);
    return output;
}

/// Reads the shape from its picture again, or removes a picture's shape once the settings no longer name a
/// picture.
Result<> prepare(RecipeState& state, const Palette& /*palette*/, const Assets& /*assets*/) {
    const QString picture = state.values.text("mask");
    if (picture.isEmpty()) {
        if (state.data.take("shapeIsPicture").toBool()) {
            state.data.remove("shape");
        }
        return {};
    }
    return shapeOfPicture(picture).map([&](const QJsonObject& shape) {
        state.data["shape"] = shape;
        state.data["shapeIsPicture"] = true;
    });
}

void look(RecipeState& state, const Surroundings& surroundings) {
    noteGateways(state, mazeDrawing(state), surroundings);
    noteRerolledEdits(state);
}

const Registration<Recipe> registration([] {
    return Recipe{.order = 10,
                  .kind = "maze",
                  .label = "Maze",
                  .parameters = mazeParameters(),
                  .grid = [](const Values&) { return Grid(); },
                  .ownGrid = mazeGrid,
                  .generate = generate,
                  .hasTiles = true,
                  .pinsWholeCells = true,
                  .plansRoundPins = true,
                  .clearsSite = true,
                  .join = [](RecipeState& state) { state.values.set("join", true); },
                  .prepare = prepare,
                  .look = look,
                  .carry = [](CarriedEdits& edits) { refitEdits(edits, mazeDrawing); },
                  .widenPins = pinRooms,
                  .finishPainting = wallOpener(mazeDrawing)};
});

} // namespace

Cells carvingOrder(const RecipeState& state) {
    const MazeSettings settings(state.values);
    PinnedPieces pinned;
    QStringList notes;
    const Draft draft = bestDraft(state, settings, pinned, notes, {});
    Random random = randomFor(settings, Carving, draft.carving);
    Cells walls;
    for (const Tiles::Index wall : carvedWalls(draft.plan.tiles, settings, random, true)) {
        if (draft.plan.tiles.isOpen(wall)) {
            walls.push_back(draft.plan.tiles.tileOf(wall));
        }
    }
    return walls;
}

Result<RecipeRequest> withRegionFilled(RecipeRequest request, Cell low, Cell high) {
    const Cell cells = high - low + Cell{1, 1};
    const auto fitting = [&](int count) {
        const int tiles = count / request.place.tileSize;
        return request.values.text("style") == "walls"
                   ? tiles
                   : (tiles - 1) / (MazeSettings(request.values).corridor + 1);
    };
    if (std::min(fitting(cells.u), fitting(cells.v)) < 1) {
        return fail(QString("a region of %1 x %2 cells is too small for a maze").arg(cells.u).arg(cells.v));
    }
    request.values.set("size", QString("%1x%2").arg(fitting(cells.u)).arg(fitting(cells.v)));
    request.data[mazeRegionKey] = QJsonArray{cells.u, cells.v};
    request.place.at = low;
    return request;
}

RecipeRequest withShape(RecipeRequest request, const Cells& cells) {
    const QJsonObject shape = shapeOfCells(cells);
    const int width = request.values.size("size").width();
    const int height = std::clamp(qRound(width / shapeAspect(shape)), 1, limits::mazeCells);
    request.values.set("size", QString("%1x%2").arg(width).arg(height)).set("mask", "");
    request.data = {{"shape", shape}};
    return request;
}

} // namespace levelweft
