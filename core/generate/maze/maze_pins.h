#pragma once

#include "core/generate/maze/tiles.h"
#include "core/model/level.h"

#include <map>

namespace levelweft {

/// Whether it is a switch and gate rather than a key and door, and its channel.
using LockKind = std::pair<bool, QString>;

/// The parts of the puzzle that the designer has placed.
struct PinnedPieces {
    struct Lock {
        std::vector<Tiles::Index> keys;
        std::vector<Tiles::Index> doors;
    };

    /// Null when there is none. A tile of -1 means that it stands outside the maze.
    std::optional<Tiles::Index> spawn;
    std::optional<Tiles::Index> exit;
    std::map<LockKind, Lock> locks;
    int enemies = 0;
    /// Floors and walls that lie outside the maze, or make holes in its outer wall.
    int strays = 0;
};

/// Makes each pinned tile what the designer made it, open or closed, and finds the pieces among them.
/// What stood there before the maze counts too, but for floors, which a wall can stand on.
PinnedPieces applyPins(Tiles& tiles, const RecipeState& state, const Pins& pins);

/// Whether objects of this role close a tile that they fill.
bool closesTile(Role role);

} // namespace levelweft
