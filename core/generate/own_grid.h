#pragma once

#include "core/model/grid.h"

#include <QRect>

namespace levelweft {

/// A recipe's own cells, as they lie on its level.
struct OwnGrid {
    Grid level;
    /// The middle of own cell (0, 0), and the distance to the next, in level cells.
    QPointF origin;
    double step = 1;
    /// The own cells that the recipe covers.
    QRect extent;
    /// Whether the even rows and columns are mere lines between the odd ones, as in a maze of thin walls.
    bool hasLines = false;

    QPointF ownPoint(QPointF world) const { return (world / level.cellSize - origin) / step; }
    QPointF worldPoint(QPointF own) const { return (own * step + origin) * level.cellSize; }
    QPointF centerOf(Cell own) const { return worldPoint(QPointF(own.u, own.v)); }
    Cell cellAt(QPointF world) const {
        const QPointF own = ownPoint(world);
        const Cell nearest = Grid().cellAt(own);
        return hasLines ? Cell{offLine(own.x(), nearest.u), offLine(own.y(), nearest.v)} : nearest;
    }
    Cell cellOf(Vec3 position) const { return cellAt(level.pointOf(position)); }
    bool covers(Cell own) const { return extent.contains(own.u, own.v); }

    /// The level cells under `extent`.
    QRect site() const;
    /// The own cells that lie in these level cells, sorted. A line belongs to the cell east or north of it.
    Cells ownCells(const Cells& levelCells) const;
    /// The level cells under these own cells, sorted.
    Cells levelCells(const Cells& own) const;

    bool operator==(const OwnGrid&) const = default;

private:
    int offLine(double along, int nearest) const {
        const bool missesLine = nearest % 2 == 0 && std::abs(along - nearest) * step > 0.1;
        return missesLine ? nearest + (along > nearest ? 1 : -1) : nearest;
    }
    QRect under(const QRect& own) const;
};

/// The world rectangle of some level cells.
Area areaOf(const QRect& cells, const Grid& grid);

} // namespace levelweft
