#pragma once

#include "core/generate/cave/cave_settings.h"

namespace levelweft {

/// Opens rough caverns and winding tunnels between them, in the tiles that are neither pinned nor in the
/// outer wall. A few small pockets may be left unconnected.
void growCaverns(Tiles& tiles, const CaveSettings& settings, Random& random);

} // namespace levelweft
