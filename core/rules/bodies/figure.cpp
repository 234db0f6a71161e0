#include "core/rules/bodies/figure.h"

#include "core/model/objects/outline.h"
#include "core/model/space/cell_coverage.h"

namespace levelweft {
namespace {

bool encloses(const QPolygonF& points, QPointF point) {
    return points.isClosed() && points.containsPoint(point, Qt::OddEvenFill);
}

bool comesWithin(const QPolygonF& points, QPointF point, double distance) {
    return distanceToLine(points, point) < distance || encloses(points, point);
}

template <class Covers>
PartMask partsWhere(const Grid& grid, Cell cell, const Covers& covers) {
    PartMask mask = 0;
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const QPointF part = grid.centerOf(cell) + QPointF(column - 3.5, row - 3.5) * grid.cellSize / 8;
            mask |= static_cast<PartMask>(covers(part)) << (row * 8 + column);
        }
    }
    return mask;
}

} // namespace

CellRange Figure::cellsAround(const Grid& grid) const {
    if (points.isEmpty()) {
        const auto [low, high] = cellsUnder(grid, box);
        return {low, high};
    }
    const QRectF bounds = points.boundingRect();
    return CellRange::of(grid,
                         Area::spanning(bounds.topLeft(), bounds.bottomRight()).grown(grid.cellSize / 4));
}

bool Figure::fills(const Grid& grid, Cell cell) const {
    if (points.isEmpty()) {
        return cell == grid.cellOf(box.position) || (grid.isScaled(box) && fillsCell(grid, box, cell));
    }
    const QRectF bounds = points.boundingRect();
    return std::max(bounds.width(), bounds.height()) <= grid.cellSize * 1.01
               ? cell == grid.cellAt(bounds.center())
               : comesWithin(points, grid.centerOf(cell), grid.cellSize * 0.499);
}

PartMask Figure::partsIn(const Grid& grid, Cell cell) const {
    if (!points.isEmpty()) {
        if (distanceToLine(points, grid.centerOf(cell)) > grid.cellSize * 0.75) {
            return encloses(points, grid.centerOf(cell)) ? wholeCell : 0;
        }
        // A line along the edge between two rows of parts takes the lower one.
        const QPointF nudge(0, points.isClosed() ? 0 : grid.cellSize / 32);
        return partsWhere(grid, cell, [&](QPointF part) {
            return comesWithin(points, part + nudge, grid.cellSize / (points.isClosed() ? 16.1 : 14));
        });
    }
    const Vec3 scale = absoluteAtLeast(box.fields.scale(), 0.13F);
    const auto covers = [&](QPointF point) { return grid.covers(box, point, scale); };
    // If all four corners are covered then so is the whole cell, and its parts need not be tested.
    const auto coversCorner = [&](Cell corner) {
        return covers(grid.centerOf(cell) + QPointF(corner.u, corner.v) * grid.cellSize * 7 / 16);
    };
    return std::ranges::all_of(std::array<Cell, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}, coversCorner)
               ? wholeCell
               : partsWhere(grid, cell, covers);
}

} // namespace levelweft
