#pragma once

#include "core/generate/puzzle/tiles.h"

namespace levelweft {

/// A place where open space was narrowed to one tile, so that a door there cannot be walked round.
struct Doorway {
    Tiles::Index gap = 0;
    /// The tiles that were closed to narrow the way.
    Tiles::Indexes plugs;
};

/// Makes one doorway for each entry of `keys`, spaced along the way to the exit, at the places that need the
/// fewest plugs. An entry lists the tiles that must lie in front of its doorway. Makes fewer if the way has
/// no room for all.
std::vector<Doorway> makeDoorways(Tiles& tiles, const FloodFill& fromSpawn, Tiles::Index exit,
                                  const std::vector<Tiles::Indexes>& keys);

/// Reopens a plug wherever the plugs cut off a part of the open tiles, and then closes whatever still cannot
/// be reached. Call it if the plugs are to be drawn as walls.
void reopenShutParts(Tiles& tiles, const std::vector<Doorway>& doorways, Tiles::Index spawn);

} // namespace levelweft
