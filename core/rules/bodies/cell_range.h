#pragma once

#include "core/model/space/grid.h"

namespace levelweft {

/// A rectangle of cells, both corners included.
struct CellRange {
    Cell low;
    Cell high;

    static CellRange of(const Grid& grid, const Area& area) {
        return {grid.cellAt({area.left, area.bottom}), grid.cellAt({area.right, area.top})};
    }

    bool contains(Cell cell) const {
        return cell.u >= low.u && cell.v >= low.v && cell.u <= high.u && cell.v <= high.v;
    }
    bool touches(const CellRange& other) const {
        return low.u <= other.high.u && other.low.u <= high.u && low.v <= other.high.v &&
               other.low.v <= high.v;
    }
    double count() const { return (high.u - low.u + 1.0) * (high.v - low.v + 1.0); }
    CellRange grown(int margin) const { return {low - Cell{margin, margin}, high + Cell{margin, margin}}; }
    /// The intersection of the two ranges, which contains no cells when they do not touch.
    CellRange within(const CellRange& other) const {
        return {{std::max(low.u, other.low.u), std::max(low.v, other.low.v)},
                {std::min(high.u, other.high.u), std::min(high.v, other.high.v)}};
    }
    Area area(const Grid& grid) const { return grid.areaOf(low).united(grid.areaOf(high)); }

    template <class Visit>
    void forEach(const Visit& visit) const {
        for (int v = low.v; v <= high.v; ++v) {
            for (int u = low.u; u <= high.u; ++u) {
                visit(Cell{u, v});
            }
        }
    }
};

} // namespace levelweft
