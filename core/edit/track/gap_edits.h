#pragma once

#include "core/edit/track/track_map.h"

namespace levelweft {

/// Adds or removes the gap beyond one end of a piece.
void setGap(Level& level, const LaidPiece& piece, int end, bool isThere);

/// Gives copies of plain tiles the gaps that lie between their `originals` in `source`. The copies lie
/// `shift` cells away in `target`, and `rise` higher.
void copyTileGaps(const Level& source, const ObjectStore& originals, Level& target, Cell shift,
                  double rise = 0);

/// A hook for hand edits: when the plain tiles on both sides of a gap have been moved, it moves the gap with
/// them.
void carryTileGaps(const Level& before, Level& after);

} // namespace levelweft
