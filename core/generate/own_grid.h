#pragma once

#include "core/model/space/grid.h"

#include <QRect>

namespace levelweft {

/// A cell's storey is encoded in the high bits of its row, so that one `Cell` identifies a pin on any storey.
/// The row itself takes this many bits.
constexpr int storeyRowBits = 20;

inline int storeyOfOwnCell(Cell own) {
    return (own.v + (1 << (storeyRowBits - 1))) >> storeyRowBits;
}
inline Cell onStorey(Cell own, int storey) {
    return {own.u, own.v + storey * (1 << storeyRowBits)};
}
inline Cell withoutStorey(Cell own) {
    return onStorey(own, -storeyOfOwnCell(own));
}

/// Converts between a level's coordinates and a recipe's own cells, which are the units that it generates and
/// pins in, such as a maze's tiles or a sketch's pixels.
struct OwnGrid {
    Grid level;
    /// The middle of own cell (0, 0), and the distance to the next, in level cells.
    QPointF origin;
    double step = 1;
    /// The own cells that the recipe covers.
    QRect extent;
    /// Whether the even rows and columns have no width and lie on the edges between the odd ones, as in a
    /// maze of thin walls.
    bool hasThinWalls = false;
    /// The width of the even rows and columns in level cells, if they are narrower than the odd ones.
    /// Otherwise 0.
    double evenWidth = 0;
    /// The height of the lowest storey, and the distance between storeys, which is 0 in a recipe that builds
    /// at one height.
    double base = 0;
    double storeyHeight = 0;
    int storeys = 1;

    QPointF ownPoint(QPointF world) const { return (world / level.cellSize - origin) / step; }
    QPointF worldPoint(QPointF own) const { return (own * step + origin) * level.cellSize; }
    QPointF centerOf(Cell own) const { return worldPoint(QPointF(own.u, onLowestStorey(own).v)); }
    Cell cellAt(QPointF world) const {
        const QPointF own = ownPoint(world);
        const Cell nearest = Grid().cellAt(own);
        return hasThinWalls || evenWidth > 0
                   ? Cell{resolveNarrowCell(own.x(), nearest.u), resolveNarrowCell(own.y(), nearest.v)}
                   : nearest;
    }
    Cell cellOf(Vec3 position) const {
        const Cell own = cellAt(level.pointOf(position));
        return storeys == 1 ? own : onStorey(own, storeyAt(level.heightOf(position)));
    }
    bool covers(Cell own) const { return extent.contains(own.u, onLowestStorey(own).v); }
    /// The cell of the lowest storey that lies under this one.
    Cell onLowestStorey(Cell own) const { return storeys == 1 ? own : withoutStorey(own); }
    /// The storey that a height belongs to, or else the nearest.
    int storeyAt(double height) const;
    /// How far a position is over the floor of its storey, in level cells.
    double riseOf(Vec3 position) const;
    /// Whether a position is at about the height of a storey's floor.
    bool isOnFloor(Vec3 position) const { return std::abs(riseOf(position)) < 0.99; }
    /// Whether some own cells are more than one level cell wide.
    bool hasLargeCells() const { return step > (hasThinWalls ? 0.5 : 1); }

    /// The level cells under `extent`.
    QRect site() const;
    /// The own cells that lie in these level cells on any storey, sorted. A thin wall belongs to the level
    /// cell east or north of it.
    Cells ownCells(const Cells& levelCells) const;
    /// The level cells under these own cells, sorted.
    Cells levelCells(const Cells& own) const;

    bool operator==(const OwnGrid&) const = default;

private:
    /// Even rows and columns are narrow, so a point that is nearest to one but outside it belongs to the odd
    /// neighbor.
    int resolveNarrowCell(double along, int nearest) const {
        const bool missesLine =
            nearest % 2 == 0 && std::abs(along - nearest) * step > (hasThinWalls ? 0.1 : evenWidth / 2);
        return missesLine ? nearest + (along > nearest ? 1 : -1) : nearest;
    }
    QRect under(const QRect& own) const;
};

/// The world rectangle of some level cells.
Area areaOf(const QRect& cells, const Grid& grid);

} // namespace levelweft
