#pragma once

#include "core/model/level.h"
#include "core/model/track/piece_shape.h"

namespace levelweft {

// A gap is one empty cell that is meant to be jumped, in either direction. It is given as the end that it
// lies ahead of. A piece notes its gaps in its `gap` field, by its own sides. The line of a plain tile stays
// as it is, so the level notes those.

/// The sides of a piece that have a gap beyond them, as bits like `RoadCell::openSides`, before it is turned.
unsigned gapSidesOf(const Fields& fields);
Fields withGapSides(const Fields& fields, unsigned sides);

/// The gaps that the level notes.
std::vector<RoadEnd> tileGapsOf(const Level& level);
void setTileGaps(Level& level, const std::vector<RoadEnd>& gaps);

/// All gaps of both kinds. It looks at every object, but reads the fields only of track pieces.
std::vector<RoadEnd> gapsOf(const Level& level, const Palette& palette);

} // namespace levelweft
