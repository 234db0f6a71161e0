#pragma once

#include <QPainterPath>

#include <vector>

namespace levelweft::svg {

/// A closed polygon: the last corner joins the first.
using Contour = std::vector<QPointF>;
using Contours = std::vector<Contour>;

/// The subpaths as polygons that stray from the curves by no more than `tolerance`.
Contours flattened(const QPainterPath& path, double tolerance);

/// Calls `visit(from, to)` for each side, in order.
template <class Visit>
void forEachSide(const Contour& polygon, Visit visit) {
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        visit(polygon[at], polygon[at + 1 < polygon.size() ? at + 1 : 0]);
    }
}

} // namespace levelweft::svg
