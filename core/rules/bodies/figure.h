#pragma once

#include "core/rules/bodies/cell_range.h"

#include <QPolygonF>

namespace levelweft {

/// For platformer collision, a cell is divided into 8 x 8 "parts". This has one bit for each, row by row from
/// the bottom left.
using PartMask = std::uint64_t;
constexpr PartMask wholeCell = ~PartMask{0};

/// One shape of a body on the working plane: a rotated rectangle, a polygon or a line.
struct Figure {
    /// Without `points`, the figure is this object's turned and scaled rectangle.
    Object box;
    /// A polygon if the last point repeats the first, and otherwise an open line.
    QPolygonF points;

    CellRange cellsAround(const Grid& grid) const;
    /// Whether the figure occupies `cell`. Even the thinnest figure occupies an unbroken run of cells.
    bool fills(const Grid& grid, Cell cell) const;
    /// The parts of `cell` that the figure covers. A figure counts as at least one part thick, so the player
    /// cannot slip through it.
    PartMask partsIn(const Grid& grid, Cell cell) const;
};

} // namespace levelweft
