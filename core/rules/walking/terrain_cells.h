#pragma once

#include "core/rules/bodies/cell_range.h"

namespace levelweft {

class Ground;

/// What a terrain is like to walk on, in one cell.
struct TerrainCell {
    Cell cell;
    float height = 0;
    bool isSteep = false;
    bool isUnderWater = false;
    /// A bit for each heading in which the way to the next cell is too steep.
    std::uint8_t steepSides = 0;
};

/// Water that is deeper than this, in world units, cannot be waded.
constexpr double wadingDepth = 1;

/// The cells of `range` that the terrain covers. `maxSlope` is in degrees.
std::vector<TerrainCell> terrainCells(const Ground& ground, const Grid& grid, const CellRange& range,
                                      int maxSlope);

} // namespace levelweft
