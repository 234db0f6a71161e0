#pragma once

#include "core/base/rounding.h"
#include "core/model/space/grid.h"

#include <QRect>

namespace levelweft {

/// The cells of one rule set as they lie on a level. They count to the right and down the screen.
struct RuleLattice {
    Grid grid;
    /// The middle of cell (0, 0), and the distance to the next, in world units.
    QPointF origin;
    double step = 1;

    QPointF ownPoint(QPointF world) const {
        return {(world.x() - origin.x()) / step, (origin.y() - world.y()) / step};
    }
    QPointF worldPoint(QPointF own) const {
        return {origin.x() + own.x() * step, origin.y() - own.y() * step};
    }
    /// As on the level's grid, an edge belongs to the cell right of it or above it.
    static QPoint cellAt(QPointF own) {
        const Cell cell = Grid().cellAt({own.x(), -own.y()});
        return {cell.u, -cell.v};
    }
    QPoint cellOf(Vec3 position) const { return cellAt(ownPoint(grid.pointOf(position))); }
    Area areaOf(const QRect& cells) const {
        return Area::spanning(worldPoint(cells.topLeft()), worldPoint(cells.bottomRight())).grown(step / 2);
    }
};

inline QRect grownBy(const QRect& cells, int margin) {
    return cells.adjusted(-margin, -margin, margin, margin);
}

} // namespace levelweft
