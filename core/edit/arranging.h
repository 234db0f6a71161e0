#pragma once

#include "core/model/level.h"

namespace levelweft {

/// This and the three functions below return the changed object, with its numbers rounded by `typedValue`.
Object moved(Object object, const Grid& grid, QPointF offset, double rise = 0);
/// Rotates the object about `pivot`, clockwise on screen.
Object turned(Object object, const Grid& grid, QPointF pivot, double degrees);
/// `Qt::Horizontal` swaps left and right.
Object flipped(Object object, const Grid& grid, QPointF pivot, Qt::Orientation direction);
/// Like `flipped`, for a tile or a sized sprite, whose picture is mirrored too.
Object flippedWithPicture(const Object& object, const Grid& grid, QPointF pivot, Qt::Orientation direction);

/// Rounds an unsnapped point to about a hundredth of a cell, which is as exact as a mouse is and keeps the
/// file readable.
QPointF roundedFreePoint(const Grid& grid, QPointF point);

/// The middle of the cell edge nearest to `point`, and whether that edge runs up the screen.
std::pair<QPointF, bool> nearestEdge(const Grid& grid, QPointF point);

/// The center and the size of a set of objects.
struct Cluster {
    /// The center of the box round their positions.
    QPointF middle;
    std::size_t count = 0;
};
Cluster clusterOf(const Level& level, const ObjectIds& ids);
/// The point near the middle about which a quarter turn keeps objects on the grid.
QPointF quarterTurnPivot(const Cluster& cluster, const Grid& grid);

} // namespace levelweft
