#pragma once

#include "core/generate/puzzle/tiles.h"

namespace levelweft {

/// A corridor runs straight where it can, and a tunnel winds.
enum class Passage { Corridor, Tunnel };

/// Fills small pockets, and digs from each other part of the open tiles to the nearest until all are one. It
/// goes through no pinned wall, and through a room's only where that has no opening.
void joinAllParts(Tiles& tiles, Passage passage, std::uint64_t seed);

} // namespace levelweft
