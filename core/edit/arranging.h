#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Each of these gives the object as it would be after the change, with numbers as a person would type them.
Object moved(Object object, const Grid& grid, QPointF offset, double rise = 0);
/// Clockwise on screen.
Object turned(Object object, const Grid& grid, QPointF pivot, double degrees);
/// `Qt::Horizontal` swaps left and right.
Object flipped(Object object, const Grid& grid, QPointF pivot, Qt::Orientation direction);
/// The same for a tile or a sprite that keeps its size, whose picture is mirrored too.
Object flippedWithPicture(const Object& object, const Grid& grid, QPointF pivot, Qt::Orientation direction);

/// `point` to about a hundredth of a cell, which is as exact as a hand is and keeps the file readable.
QPointF freelyPlaced(const Grid& grid, QPointF point);

/// The middle of the cell edge nearest to `point`, and whether that edge runs up the screen.
std::pair<QPointF, bool> nearestEdge(const Grid& grid, QPointF point);

/// Where some objects lie.
struct Cluster {
    /// Of their positions.
    QPointF middle;
    std::size_t count = 0;
};
Cluster clusterOf(const Level& level, const ObjectIds& ids);
/// The point near the middle about which a quarter turn keeps objects on the grid.
QPointF turningPoint(const Cluster& cluster, const Grid& grid);

} // namespace levelweft
