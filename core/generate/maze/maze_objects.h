#pragma once

#include "core/generate/maze/maze_puzzle.h"

namespace levelweft {

/// The maze as objects in its style: the tiles row by row, and then the pieces.
Objects mazeObjects(const Tiles& tiles, const std::vector<Piece>& pieces, const MazeSettings& settings,
                    const Grid& grid);

/// What stands on a closed tile in this style, if anything does. With thin walls, only edges have something.
std::optional<Object> mazeWallAt(const MazeSettings& settings, Cell tile, const Grid& grid);

} // namespace levelweft
