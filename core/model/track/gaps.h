#pragma once

#include "core/model/level.h"
#include "core/model/track/piece_shape.h"

namespace levelweft {

// A gap is one empty cell that is meant to be jumped, in either direction. It is identified by the `RoadEnd`
// that points into it. A track piece stores its gaps in its `gap` field, by its own sides. The gaps of plain
// tiles are stored in the level's sections, so that their lines stay unchanged.

/// The sides of a piece that have a gap beyond them, as bits like `RoadCell::openSides`, before it is turned.
unsigned gapSidesOf(const Fields& fields);
Fields withGapSides(const Fields& fields, unsigned sides);

/// The gaps of plain tiles.
std::vector<RoadEnd> tileGapsOf(const Level& level);
void setTileGaps(Level& level, const std::vector<RoadEnd>& gaps);

/// The gaps of both pieces and plain tiles. It visits every object, but parses the fields only of track
/// pieces.
std::vector<RoadEnd> gapsOf(const Level& level, const Palette& palette);

} // namespace levelweft
