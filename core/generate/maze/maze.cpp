#include "core/generate/maze/maze.h"

#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/generate/maze/maze_edits.h"
#include "core/generate/maze/maze_joins.h"
#include "core/generate/maze/maze_layout.h"
#include "core/generate/maze/maze_objects.h"
#include "core/generate/maze/maze_shape.h"

#include <QJsonArray>

namespace levelweft {
namespace {

/// Each stage draws from its own sequence, so that changing one setting disturbs no other stage.
enum Stage { Carving, Rooms, Joining, Placing, Braiding, Rerolling };

struct Draft {
    Tiles tiles;
    Puzzle puzzle;
    int rooms = 0;
    /// Which of the seed's carvings it is.
    int carving = 0;
};

Random randomFor(const MazeSettings& settings, Stage stage, int turn) {
    return Random(hashOf(settings.seed, stage, turn));
}

/// The first carving on which the whole puzzle fits, or else the one on which most of it does.
Draft bestDraft(const Tiles& blank, const MazeSettings& settings, const PinnedPieces& pinned,
                const Progress& progress) {
    const bool hasLocks = settings.keys + settings.switches > 0 || !pinned.locks.empty();
    const int carvings = std::clamp(2'000'000 / blank.size(), 1, 40);
    const int variations = pinned.spawn ? 1 : 6;
    std::optional<Draft> best;
    for (int carving = 0; carving < carvings && !(best && (best->puzzle.faults == 0 || progress.cancelled()));
         ++carving) {
        Draft layout{blank, {}, 0, carving};
        Random forRooms = randomFor(settings, Rooms, carving);
        Random forCarving = randomFor(settings, Carving, carving);
        Random forJoining = randomFor(settings, Joining, carving);
        Random forBraiding = randomFor(settings, Braiding, carving);
        layout.rooms = openRooms(layout.tiles, settings, forRooms);
        joinOpenTiles(layout.tiles, carvedWalls(blank, settings, forCarving), forJoining);
        // Loops come before the ends are chosen, so that those are truly far apart; but after any locks, so
        // that none leads round a door.
        braid(layout.tiles, hasLocks ? 0 : settings.braid, forBraiding);
        for (int variation = 0; variation < variations && !(best && best->puzzle.faults == 0); ++variation) {
            Draft draft = layout;
            Random forPlacing = randomFor(settings, Placing, carving * variations + variation);
            draft.puzzle = placePuzzle(draft.tiles, settings, pinned, variation, forPlacing);
            if (!best || draft.puzzle.faults < best->puzzle.faults) {
                best = std::move(draft);
            }
        }
    }
    Random forBraiding = randomFor(settings, Braiding, best->carving);
    braid(best->tiles, hasLocks ? settings.braid : 0, forBraiding);
    return std::move(*best);
}

Draft draftOf(const RecipeState& state, const MazeSettings& settings, PinnedPieces& pinned,
              QStringList& notes, const Progress& progress) {
    Tiles blank(settings);
    if (state.data.contains("shape") && !applyShape(blank, state.data["shape"].toObject())) {
        notes += "The shape has separate parts at this size. The maze fills the largest.";
    }
    pinned = applyPins(blank, state, state.plannedPins ? *state.plannedPins : state.pins);
    Joins(state).open(blank, pinned);
    return bestDraft(blank, settings, pinned, progress);
}

Result<RecipeOutput> generate(const RecipeState& state, const Assets& /*assets*/, const Progress& progress) {
    const MazeSettings settings(state.values);
    const bool hasPins = !state.pins.cells.empty() || !state.bystanders.empty();
    const QString maze = QString("a maze of %1 x %2 cells%3")
                             .arg(settings.width)
                             .arg(settings.height)
                             .arg(state.data.contains("shape") ? " in this shape" : "");
    RecipeOutput output;
    PinnedPieces pinned;
    Draft draft = draftOf(state, settings, pinned, output.notes, progress);
    if (progress.cancelled()) {
        return cancellation();
    }
    if (draft.puzzle.faults > 0) {
        // Pins that are in the way are the designer's to mend. A request that fails without them cannot be
        // met.
        RecipeState unpinned = state;
        unpinned.pins = {};
        unpinned.plannedPins.reset();
        unpinned.bystanders.clear();
        PinnedPieces none;
        QStringList ignored;
        if (!hasPins || draftOf(unpinned, settings, none, ignored, progress).puzzle.faults > 0) {
            const int locks = settings.keys + settings.switches;
            return fail(maze + " has no room for " +
                        (locks > 0
                             ? counted(locks, "lock") + ", each with its key or switch down a side branch"
                             : "a spawn and an exit"));
        }
        output.notes += "The pinned cells leave no way to place the whole puzzle. They were kept; the "
                        "checker shows what is missing.";
    }
    if (pinned.strays > 0) {
        output.notes += "Outside the maze, or in its outer wall: " + counted(pinned.strays, "pinned tile") +
                        ". Release pins that you no longer want.";
    }
    if (draft.rooms < settings.rooms) {
        if (!hasPins) {
            return fail(maze + " has no room for " + counted(settings.rooms, "room") + "; " +
                        counted(draft.rooms, "fits", "fit"));
        }
        output.notes += "There was space for only " + counted(draft.rooms, "room") + '.';
    }
    if (const int unplaced = addEnemiesAndCoins(draft.tiles, draft.puzzle, settings.enemies - pinned.enemies,
                                                settings.coins, settings.seed);
        unplaced > 0) {
        if (!hasPins) {
            return fail(maze + " has no room for " + counted(settings.enemies, "enemy", "enemies") +
                        " away from the spawn");
        }
        output.notes += "There was no room for " + counted(unplaced, "enemy", "enemies") + '.';
    }
    Joins(state).settle(draft.tiles, draft.puzzle);
    applyRerolls(draft.tiles, state, [&](int turn) { return randomFor(settings, Rerolling, turn); });
    output.objects = MazeDrawing(state).objects(draft.tiles, draft.puzzle.pieces);
    return output;
}

/// A shape from a picture is copied in afresh, and goes when the picture is no longer named.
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
    noteJoins(state, surroundings);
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
                  .carry = refitEdits,
                  .widenPins = pinRooms,
                  .finishPainting = openPaintedWalls};
});

} // namespace

Cells carvingOrder(const RecipeState& state) {
    const MazeSettings settings(state.values);
    PinnedPieces pinned;
    QStringList notes;
    const Draft draft = draftOf(state, settings, pinned, notes, {});
    Random random = randomFor(settings, Carving, draft.carving);
    Cells walls;
    for (const Tiles::Index wall : carvedWalls(draft.tiles, settings, random, true)) {
        if (draft.tiles.isOpen(wall)) {
            walls.push_back(draft.tiles.tileOf(wall));
        }
    }
    return walls;
}

Result<RecipeRequest> filling(RecipeRequest request, Cell low, Cell high) {
    const Cell cells = high - low + Cell{1, 1};
    const auto fitting = [&](int count) {
        const int tiles = count / request.place.tileSize;
        return request.values.text("style") == "walls" ? tiles : (tiles - 1) / 2;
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
