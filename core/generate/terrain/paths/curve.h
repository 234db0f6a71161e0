#pragma once

#include <QPolygonF>

#include <vector>

namespace levelweft {

/// A smooth curve through `handles`, as one run of points from each handle to the next. The points are about
/// three apart, and each run holds both of its ends. A path that ends where it began has no corner there.
std::vector<QPolygonF> curveThrough(const QPolygonF& handles);

/// A place for something that is laid along a path.
struct PathSpot {
    QPointF place;
    /// The rotation about the vertical, in degrees, at which the object's X runs along the path and its front
    /// faces left.
    float turn = 0;
};

/// Returns spots about `every` apart, on the line that runs `toLeft` of `run`. Objects that are `every` long
/// join up, and reach from one end to the other.
std::vector<PathSpot> pathSpotsAlong(const QPolygonF& run, double every, double toLeft);

} // namespace levelweft
