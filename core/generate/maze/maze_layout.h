#pragma once

#include "core/generate/maze/maze_settings.h"

namespace levelweft {

/// Returns the walls that the algorithm opens, with the symmetry applied, as tiles of the lowest storey. With
/// `inOrder` they are in carving order, and otherwise row by row, which is quicker.
std::vector<Tiles::Index> carvedWalls(const Tiles& tiles, const MazeSettings& settings, Random& random,
                                      bool inOrder = false);

/// Opens rooms that touch neither each other nor a pin, and returns how many it had space for.
int openRooms(Tiles& tiles, const MazeSettings& settings, Random& random);

/// Joins everything that is open into one maze without loops, where the pins allow. It opens the walls in
/// `carved` first, and others only where those fall short.
void joinOpenTiles(Tiles& tiles, const std::vector<Tiles::Index>& carved, Random& random);

/// Opens a wall at a fraction `share` of the dead ends, but never one that would bypass a door, a gate or the
/// exit.
void braid(Tiles& tiles, double share, Random& random);

/// Carves the walls between two corner tiles anew, on every storey. Every piece stays in place and between
/// the same doors, so the puzzle is still solvable.
void rerollWalls(Tiles& tiles, Cell low, Cell high, const MazeSettings& settings, Random& random);

} // namespace levelweft
