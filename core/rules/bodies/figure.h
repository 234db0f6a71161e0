#pragma once

#include "core/rules/bodies/cell_range.h"

#include <QPolygonF>

namespace levelweft {

/// A cell's 8 x 8 parts as bits, row by row from the bottom left.
using PartMask = std::uint64_t;
constexpr PartMask wholeCell = ~PartMask{0};

/// What a body, or one part of it, covers on the working plane.
struct Figure {
    /// Without `points`, the figure is this object's turned and scaled rectangle.
    Object box;
    /// A polygon that repeats its first point, or else a line.
    QPolygonF points;

    CellRange cellsAround(const Grid& grid) const;
    /// Whether it takes up a cell. However thin it is, it takes up an unbroken run of them.
    bool fills(const Grid& grid, Cell cell) const;
    /// Nothing counts as thinner than a part, so nothing can be passed through.
    PartMask partsIn(const Grid& grid, Cell cell) const;
};

} // namespace levelweft
