#pragma once

#include "core/base/random.h"
#include "core/generate/puzzle/doorways.h"
#include "core/generate/puzzle/puzzle_settings.h"
#include "core/model/palette/role.h"

#include <functional>
#include <map>

namespace levelweft {

/// Identifies a lock: true for a switch and gate or false for a key and door, and then its channel.
using LockKind = std::pair<bool, QString>;

/// The parts of the puzzle that the designer has placed.
struct PinnedPieces {
    struct Lock {
        Tiles::Indexes keys;
        Tiles::Indexes doors;
    };

    /// Empty if the designer placed none, and -1 for one that stands outside the tiles.
    std::optional<Tiles::Index> spawn;
    std::optional<Tiles::Index> exit;
    /// The doorway by which players come in from another level. The spawn is put beside it.
    std::optional<Tiles::Index> entrance;
    std::map<LockKind, Lock> locks;
    int enemies = 0;
    /// The number of floors and walls that lie outside the tiles, or make holes in the outer wall.
    int strays = 0;

    /// Records one of the designer's objects, which stands on the tile `index`. Returns whether it is a part
    /// of the puzzle.
    bool note(Tiles& tiles, Tiles::Index index, Role role, const QString& channel);
};

/// Something for the generator to put on a tile.
struct Piece {
    enum Kind { Item, Spawn, Exit, Door, Ladder, Platform };

    Name prefab;
    Tiles::Index tile = 0;
    Kind kind = Item;
};

struct Puzzle {
    std::vector<Piece> pieces;
    /// -1 when there is nowhere to start, or no way out.
    Tiles::Index spawn = -1;
    Tiles::Index exit = -1;
    /// How far the puzzle falls short of the request: 1 for each lock that is left out or can be bypassed,
    /// and `unfinishable` or more if there is no way out.
    int faults = 0;
    /// The places where the way was narrowed for doors. A maze needs none.
    std::vector<Doorway> doorways;

    /// A fault that outweighs any number of locks left out.
    static constexpr int unfinishable = 100;
};

/// Tiles with their puzzle.
struct Plan {
    Tiles tiles;
    Puzzle puzzle;
};

constexpr int spawnVariations = 6;

/// Places the spawn, the exit and the locks, apart from those that are pinned. Every door stands on a tile
/// that all ways to the exit cross, and its key lies off the way, before it. With several storeys, the way
/// leads from the lowest to the highest, and no key is on its door's.
///
/// It tries up to `spawnVariations` spawns, the nth with `randomFor(n)`, and gives the first plan with the
/// fewest faults. `review` may add faults to each.
Plan placePuzzle(const Tiles& tiles, const PuzzleSettings& settings, const PinnedPieces& pinned,
                 const std::function<Random(int)>& randomFor, const std::function<void(Plan&)>& review = {});

/// The error for a puzzle that does not fit. `place` reads like "a maze of 2 x 2 cells".
Error noRoomForPuzzle(const QString& place, const PuzzleSettings& settings);
constexpr const char* pinsBlockPuzzle = "The pinned cells leave no way to place the whole puzzle. They were "
                                        "kept; the checker shows what is missing.";

/// Adds coins in dead ends, and enemies away from the spawn. Fails if there is too little room for the
/// enemies, unless pins may be the cause, in which case it returns a note.
Result<QStringList> addEnemiesAndCoins(Plan& plan, const PuzzleSettings& settings, const PinnedPieces& pinned,
                                       const QString& place, bool hasPins);

} // namespace levelweft
