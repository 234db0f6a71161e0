#pragma once

#include "core/generate/puzzle/tiles.h"

namespace levelweft {

/// A corridor runs straight where it can, and a tunnel winds.
enum class Passage { Corridor, Tunnel };

/// Fills small pockets, and digs passages between the remaining open parts until they are all connected. A
/// passage never crosses a pinned wall, and crosses a room's wall only if the room has no opening.
void joinAllParts(Tiles& tiles, Passage passage, std::uint64_t seed);

} // namespace levelweft
