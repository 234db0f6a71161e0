#include "core/generate/own_grid.h"

namespace levelweft {

QRect OwnGrid::under(const QRect& own) const {
    // The distance from an own cell's middle to that of the outermost level cell in it.
    const auto reach = [&](int at) {
        const double even = hasThinWalls || evenWidth > 0 ? evenWidth / 2 : step / 2;
        return (at % 2 == 0 ? even : step - even) - 0.5;
    };
    const Cell low =
        Grid().cellAt(origin + QPointF(own.topLeft()) * step - QPointF(reach(own.left()), reach(own.top())));
    const Cell high = Grid().cellAt(origin + QPointF(own.bottomRight()) * step +
                                    QPointF(reach(own.right()), reach(own.bottom())));
    return {QPoint(low.u, low.v), QPoint(std::max(low.u, high.u), std::max(low.v, high.v))};
}

int OwnGrid::storeyAt(double height) const {
    return storeys == 1 ? 0
                        : static_cast<int>(std::clamp((height - base + level.cellSize / 4) / storeyHeight,
                                                      0.0, storeys - 1.0));
}

double OwnGrid::riseOf(Vec3 position) const {
    const double height = level.heightOf(position);
    return (height - base - storeyAt(height) * storeyHeight) / level.cellSize;
}

QRect OwnGrid::site() const {
    return extent.isEmpty() ? QRect() : under(extent);
}

Cells OwnGrid::ownCells(const Cells& levelCells) const {
    Cells own;
    for (const Cell cell : levelCells) {
        const QPointF center = level.centerOf(cell);
        own.push_back(cellAt(center));
        if (hasThinWalls) {
            own.push_back(cellAt(center - QPointF(level.cellSize / 2, 0)));
            own.push_back(cellAt(center - QPointF(0, level.cellSize / 2)));
        }
    }
    for (std::size_t at = 0, upper = own.size() * (storeys - 1); at < upper; ++at) {
        own.push_back(onStorey(own[at], 1));
    }
    sortCells(own);
    return own;
}

Cells OwnGrid::levelCells(const Cells& own) const {
    Cells cells;
    for (const Cell cell : own) {
        const QRect covered = under({cell.u, onLowestStorey(cell).v, 1, 1});
        for (int v = covered.top(); v <= covered.bottom(); ++v) {
            for (int u = covered.left(); u <= covered.right(); ++u) {
                cells.push_back({u, v});
            }
        }
    }
    sortCells(cells);
    return cells;
}

Area areaOf(const QRect& cells, const Grid& grid) {
    return cells.isEmpty() ? Area()
                           : grid.areaOf({cells.left(), cells.top()})
                                 .united(grid.areaOf({cells.right(), cells.bottom()}));
}

} // namespace levelweft
