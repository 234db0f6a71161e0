#pragma once

#include "core/edit/track/track_map.h"

namespace levelweft {

/// Notes a gap beyond an end of a piece, or takes the note away.
void setGap(Level& level, const LaidPiece& piece, int end, bool isThere);

/// Completes a hand edit: a gap between plain tiles goes with them when both are moved.
void carryTileGaps(const Level& before, Level& after);

} // namespace levelweft
