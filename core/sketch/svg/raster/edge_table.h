#pragma once

#include "core/sketch/svg/shapes/polygon.h"

#include <utility>

namespace levelweft::svg {

/// A small bias, so that an edge exactly on a cell's center or side falls the same way despite rounding
/// errors.
constexpr double nudge = 1e-6;

/// Finds where lines of cell centers enter and leave some polygons, whose coordinates are in cells.
class EdgeTable {
public:
    struct Crossing {
        double x = 0;
        /// How far the edge moves in x for each step in y.
        double slope = 0;
        int winding = 0;
    };

    /// `sideways` swaps x and y, to scan columns.
    EdgeTable(const Contours& polygons, Qt::FillRule rule, bool sideways);

    /// Calls `visit(enter, leave)` for each stretch of the row that is inside. Rows must be scanned from the
    /// bottom up.
    template <class Visit>
    void scan(int row, Visit visit) {
        int winding = 0;
        const Crossing* entry = nullptr;
        for (const Crossing& crossing : crossingsOf(row)) {
            winding += crossing.winding;
            const bool inside = rule_ == Qt::WindingFill ? winding != 0 : winding % 2 != 0;
            if (inside && !entry) {
                entry = &crossing;
            } else if (!inside && entry) {
                visit(*std::exchange(entry, nullptr), crossing);
            }
        }
    }

    /// Lets the scan start from the bottom again.
    void rewind() {
        passed_ = reached_ = 0;
        sortEdges();
    }

private:
    struct Edge {
        QPointF low;
        double top = 0;
        double slope = 0;
        int winding = 0;
    };

    void addEdges(const Contour& polygon, bool sideways);
    void sortEdges();
    /// The row's crossings from left to right. The result is valid until the thread's next call.
    const std::vector<Crossing>& crossingsOf(int row);

    Qt::FillRule rule_;
    /// The edges below the current row come before `passed_`, and those that cross it before `reached_`. The
    /// rest are sorted from the bottom up.
    std::vector<Edge> edges_;
    std::size_t passed_ = 0;
    std::size_t reached_ = 0;
};

} // namespace levelweft::svg
