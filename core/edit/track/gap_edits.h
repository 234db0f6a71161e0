#pragma once

#include "core/edit/track/track_map.h"

namespace levelweft {

/// Adds or removes the gap beyond one end of a piece.
void setGap(Level& level, const LaidPiece& piece, int end, bool isThere);

/// A hook for hand edits: when the plain tiles on both sides of a gap have been moved, it moves the gap with
/// them.
void carryTileGaps(const Level& before, Level& after);

} // namespace levelweft
