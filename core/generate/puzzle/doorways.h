#pragma once

#include "core/generate/puzzle/tiles.h"

namespace levelweft {

/// A place where open space was narrowed to one tile, so that a door there cannot be walked round.
struct Doorway {
    Tiles::Index gap = 0;
    /// The tiles that were closed for it.
    Tiles::Indexes plugs;
};

/// Makes one doorway for each entry of `keys`, spread along the way to the exit, where that takes the fewest
/// plugs. An entry lists the tiles that must lie in front of its doorway. There are fewer where the way has
/// no room.
std::vector<Doorway> narrowWay(Tiles& tiles, const Spread& fromSpawn, Tiles::Index exit,
                               const std::vector<Tiles::Indexes>& keys);

/// For plugs that become walls: opens one again wherever they shut a part in on all sides, and closes what
/// still cannot be reached.
void reopenShutParts(Tiles& tiles, const std::vector<Doorway>& doorways, Tiles::Index spawn);

} // namespace levelweft
