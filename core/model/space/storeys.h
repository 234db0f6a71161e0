#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/spatial_index.h"

namespace levelweft {

/// Heights that differ by less than this are on one floor.
inline double storeyTolerance(const Grid& grid) {
    return grid.cellSize / 4;
}

/// The heights at which the storeys of a level on XZ begin, ascending: the height of the lowest object, and
/// each height that has floor tiles other than the steps of a stair. In a level without floors, every height
/// that has objects counts. It takes one pass over the objects.
std::vector<double> storeysOf(const Level& level, const SpatialIndex& index, const Palette& palette);

} // namespace levelweft
