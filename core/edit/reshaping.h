#pragma once

#include "core/model/objects/outline.h"

namespace levelweft {

/// A new zone or note of `prefab` that fills `area`. `form` is a rectangle, an ellipse or a text.
Object newBox(const Prefab& prefab, const Grid& grid, Outline::Form form, const Area& area, double height);
/// A new polygon or path of `prefab` through `points`. Its position is the first point.
Object newLine(const Prefab& prefab, const Grid& grid, Outline::Form form, const QPolygonF& points,
               double height);

/// A place on an outline that can be dragged.
struct Handle {
    enum Kind {
        /// A corner of a box, or the middle of one of its sides.
        Edge,
        Point,
        /// The middle of a side of a polygon or path, where a point can be added.
        NewPoint
    };

    Kind kind = Point;
    QPointF place;
    /// The number of the point, or the number that the new one would have.
    qsizetype number = 0;
    /// For an edge: -1, 0 or 1 along each of the box's own axes.
    Cell side;
};

std::vector<Handle> handlesOf(const Outline& outline);

/// The object with one of its handles dragged to `to`. The rest of its outline stays where it is.
Object reshaped(Object object, const Grid& grid, const Handle& handle, QPointF to);
/// Empty when a polygon would be left with fewer than three points, or a path with fewer than two.
std::optional<Object> withoutPoint(Object object, const Grid& grid, const Handle& handle);
/// The object with the points of its polygon or path mirrored in its own space. Any other stays as it is.
Object withPointsMirrored(Object object, const Grid& grid, Qt::Orientation direction);

} // namespace levelweft
