#pragma once

#include "core/base/random.h"
#include "core/generate/maze/maze_pins.h"

namespace levelweft {

/// Something for the generator to put on a tile.
struct Piece {
    Name prefab;
    Tiles::Index tile = 0;
};

struct Puzzle {
    std::vector<Piece> pieces;
    /// -1 when there is nowhere to start.
    Tiles::Index spawn = -1;
    /// Each way in which it falls short of what was asked, counted: a lock left out or not needed, or no way
    /// out.
    int faults = 0;
    /// The designer's exit, if the spawn leads to it.
    std::optional<Tiles::Index> pinnedExit;
};

/// Places the spawn, the exit and the locks, apart from those that are pinned. Every door stands on a tile
/// that all ways to the exit cross, and its key lies off the way, before it. Each `variation` tries another
/// spawn.
Puzzle placePuzzle(Tiles& tiles, const MazeSettings& settings, const PinnedPieces& pinned, int variation,
                   Random& random);

/// Adds coins in dead ends, and `enemies` away from the spawn. Returns how many enemies there was no room
/// for.
int addEnemiesAndCoins(Tiles& tiles, Puzzle& puzzle, int enemies, double coinShare, std::uint64_t seed);

} // namespace levelweft
