#include "core/edit/arranging.h"

#include "core/base/decimal.h"
#include "core/edit/reshaping.h"
#include "core/model/art/tileset.h"
#include "core/model/space/rotation.h"

#include <QTransform>

namespace levelweft {
namespace {

QPointF exactPoint(const Object& object, const Grid& grid) {
    return {exactValue(object.position.x), exactValue(object.position[grid.vAxis()])};
}

/// Moves the object on the plane. A coordinate that does not change is not rounded.
void place(Object& object, const Grid& grid, QPointF from, QPointF to) {
    if (to.x() != from.x()) {
        object.position.x = typedValue(to.x());
    }
    if (to.y() != from.y()) {
        object.position[grid.vAxis()] = typedValue(to.y());
    }
}

} // namespace

Object moved(Object object, const Grid& grid, QPointF offset, double rise) {
    const QPointF from = exactPoint(object, grid);
    place(object, grid, from, from + offset);
    if (rise != 0) {
        float& height = object.position[grid.heightAxis()];
        height = typedValue(exactValue(height) + rise);
    }
    return object;
}

Object turned(Object object, const Grid& grid, QPointF pivot, double degrees) {
    const QPointF from = exactPoint(object, grid);
    place(object, grid, from, pivot + QTransform().rotate(degrees == 90 ? 270 : -degrees).map(from - pivot));
    Vec3& rotation = object.rotation;
    if (grid.plane == Plane::XZ) {
        rotation.y = wrappedDegrees(exactValue(rotation.y) + degrees);
    } else if (rotation.x == 0 && rotation.y == 0) {
        rotation.z = wrappedDegrees(exactValue(rotation.z) - degrees);
    } else {
        // Z is the first of the three turns, so turning about the world's Z changes all of them.
        rotation =
            eulerAngles(rotationMatrix({0, 0, static_cast<float>(-degrees)}) * rotationMatrix(rotation));
    }
    return object;
}

Object flipped(Object object, const Grid& grid, QPointF pivot, Qt::Orientation direction) {
    const QPointF from = exactPoint(object, grid);
    const QPointF mirror = pivot * 2 - from;
    const bool sideways = direction == Qt::Horizontal;
    place(object, grid, from, sideways ? QPointF(mirror.x(), from.y()) : QPointF(from.x(), mirror.y()));
    // On XY, things stay upright; on XZ, what faced up the screen now faces down it.
    Vec3& rotation = object.rotation;
    if (sideways || grid.plane == Plane::XZ) {
        rotation.y = wrappedDegrees((sideways ? 0 : 180) - exactValue(rotation.y));
    }
    rotation.z = wrappedDegrees(-exactValue(rotation.z));
    return withPointsMirrored(object, grid, grid.plane == Plane::XZ ? Qt::Horizontal : direction);
}

Object flippedWithPicture(const Object& object, const Grid& grid, QPointF pivot, Qt::Orientation direction) {
    Object result = flipped(object, grid, pivot, Qt::Horizontal);
    result.position = flipped(object, grid, pivot, direction).position;
    Flip flip = Flip::of(object.fields);
    bool& mirrored = direction == Qt::Horizontal ? flip.horizontal : flip.vertical;
    mirrored = !mirrored;
    result.fields = flip.appliedTo(withPointsMirrored(object, grid, direction).fields);
    return result;
}

QPointF roundedFreePoint(const Grid& grid, QPointF point) {
    const double step = std::pow(10, std::floor(std::log10(grid.cellSize)) - 2);
    return QPointF(std::round(point.x() / step), std::round(point.y() / step)) * step;
}

std::pair<QPointF, bool> nearestEdge(const Grid& grid, QPointF point) {
    const QPointF center = grid.centerOf(grid.cellAt(point));
    const QPointF offset = point - center;
    const bool upright = std::abs(offset.x()) > std::abs(offset.y());
    const double half = std::copysign(grid.cellSize / 2, upright ? offset.x() : offset.y());
    return {center + (upright ? QPointF(half, 0) : QPointF(0, half)), upright};
}

Cluster clusterOf(const Level& level, const ObjectIds& ids) {
    const Area area = positionBounds(level, ids);
    const auto middle = [](double low, double high) {
        return (exactValue(static_cast<float>(low)) + exactValue(static_cast<float>(high))) / 2;
    };
    return {ids.empty() ? QPointF() : QPointF(middle(area.left, area.right), middle(area.bottom, area.top)),
            ids.size()};
}

QPointF quarterTurnPivot(const Cluster& cluster, const Grid& grid) {
    const QPointF middle = cluster.middle;
    const Cell halves = Grid{grid.plane, grid.cellSize / 2}.cellAt(middle);
    // A cell's center or corner will do; the middle of an edge will not.
    const bool onEdge = (halves.u + halves.v) % 2 != 0;
    return cluster.count > 1 && onEdge ? grid.centerOf(grid.cellAt(middle)) : middle;
}

} // namespace levelweft
