#pragma once

#include <QPainterPath>

#include <vector>

namespace levelweft::svg {

/// The last corner joins the first.
using Polygon = std::vector<QPointF>;
using Polygons = std::vector<Polygon>;

/// The subpaths as polygons that stray from the curves by no more than `tolerance`.
Polygons flattened(const QPainterPath& path, double tolerance);

/// Calls `visit(from, to)` for each side, in order.
template <class Visit>
void forEachSide(const Polygon& polygon, Visit visit) {
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        visit(polygon[at], polygon[at + 1 < polygon.size() ? at + 1 : 0]);
    }
}

} // namespace levelweft::svg
