#pragma once

#include "core/generate/maze/maze_settings.h"

namespace levelweft {

/// The walls that the algorithm opens, with the symmetry applied, as tiles of the lowest storey. With
/// `inOrder` they come as they were carved; otherwise row by row, which is quicker.
std::vector<Tiles::Index> carvedWalls(const Tiles& tiles, const MazeSettings& settings, Random& random,
                                      bool inOrder = false);

/// Opens rooms that touch neither each other nor a pin, and returns how many it had space for.
int openRooms(Tiles& tiles, const MazeSettings& settings, Random& random);

/// Joins everything that is open into one maze without loops, where the pins allow. It opens the walls in
/// `carved` first, and others only where those fall short.
void joinOpenTiles(Tiles& tiles, const std::vector<Tiles::Index>& carved, Random& random);

/// Opens a wall at a share of the dead ends, but never one that would lead round a dividing tile.
void braid(Tiles& tiles, double share, Random& random);

/// Carves the walls between two corner tiles anew, on every storey. Whatever stands in the maze stays, and
/// stays between the same doors, so the puzzle holds.
void rerollWalls(Tiles& tiles, Cell low, Cell high, const MazeSettings& settings, Random& random);

} // namespace levelweft
