#pragma once

#include "core/model/palette.h"
#include "core/model/spatial_index.h"

namespace levelweft {

/// Heights that differ by less than this are on one floor.
inline double storeySlack(const Grid& grid) {
    return grid.cellSize / 4;
}

/// The heights at which the storeys of a level on XZ begin, from the bottom up: that of its lowest object,
/// and each at which floor lies that is not just the steps of a stair. In a level that has no floor, each
/// height at which something stands. It takes one pass over the objects.
std::vector<double> storeysOf(const Level& level, const SpatialIndex& index, const Palette& palette);

} // namespace levelweft
