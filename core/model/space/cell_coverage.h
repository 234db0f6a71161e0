#pragma once

#include "core/model/space/grid.h"

#include <cmath>

namespace levelweft {

/// `scale` without signs, and at least `least` on each axis.
inline Vec3 absoluteAtLeast(Vec3 scale, float least) {
    return {std::max(std::abs(scale.x), least), std::max(std::abs(scale.y), least),
            std::max(std::abs(scale.z), least)};
}

/// Whether a scaled object occupies `cell`. Scales below 1 count as 1, so that a thin object occupies an
/// unbroken run of cells.
inline bool fillsCell(const Grid& grid, const Object& object, Cell cell) {
    return grid.covers(object, grid.centerOf(cell), absoluteAtLeast(object.fields.scale(), 1));
}

/// The lowest and highest corner of the cells that an object may take up.
inline std::pair<Cell, Cell> cellsUnder(const Grid& grid, const Object& object) {
    const Area area = grid.footprint(object).grown(grid.cellSize / 4);
    return {grid.cellAt({area.left, area.bottom}), grid.cellAt({area.right, area.top})};
}

/// The height of a solid's upper face.
inline double topOf(const Grid& grid, const Object& object) {
    return grid.heightOf(object.position) +
           std::abs(grid.heightOf(object.fields.scale())) * grid.cellSize / 2;
}

} // namespace levelweft
