#include "ui/view3d/editing/gizmo.h"

#include "core/base/segments.h"

#include <QPainter>
#include <QtMath>

namespace levelweft {
namespace {

/// In pixels.
constexpr double handleLength = 76;
constexpr double grabReach = 8;
constexpr double knobSize = 5;

constexpr std::array<QRgb, 4> axisColors = {0xfff0484d, 0xff56d048, 0xff3e8bff, 0xffffffff};
constexpr QRgb highlightedAxisColor = 0xffffd23c;

double distanceToPath(const QPolygonF& path, QPointF pixel) {
    double least = std::numeric_limits<double>::infinity();
    for (qsizetype at = 1; at < path.size(); ++at) {
        least = std::min(least, distanceToSegment(pixel, {path[at - 1], path[at]}));
    }
    return least;
}

} // namespace

Gizmo::Gizmo(AxisChange::Kind kind, const Eigen::Vector3d& pivot, const Eigen::Matrix3d& axes,
             const Camera& camera, QSizeF view)
    : kind_(kind), pivot_(pivot), axes_(axes), camera_(camera), view_(view),
      length_(handleLength * Camera::pixelSizeAt(camera.depthOf(pivot), view)) {
    if (length_ <= 0) {
        return;
    }
    const auto pixelAt = [&](const Eigen::Vector3d& offset) {
        return camera.pixelOf(pivot + offset * length_, view);
    };
    for (int axis = 0; axis < 3; ++axis) {
        QPolygonF& path = paths_[axis];
        if (kind == AxisChange::Kind::Turn) {
            constexpr int segments = 48;
            for (int step = 0; step <= segments; ++step) {
                const double angle = qDegreesToRadians(360.0 * step / segments);
                path += pixelAt(axes.col((axis + 1) % 3) * std::cos(angle) +
                                axes.col((axis + 2) % 3) * std::sin(angle));
            }
        } else if (const QLineF line(pixelAt(axes.col(axis) * 0.25), pixelAt(axes.col(axis)));
                   line.length() > grabReach) {
            path = {line.p1(), line.p2()};
        }
    }
    if (kind == AxisChange::Kind::Scale) {
        paths_.back() = QPolygonF(2, camera.pixelOf(pivot, view));
    }
}

std::optional<int> Gizmo::axisAt(QPointF pixel) const {
    const auto distance = [&](const QPolygonF& path) { return distanceToPath(path, pixel); };
    const auto nearest = static_cast<int>(std::ranges::min_element(paths_, {}, distance) - paths_.begin());
    return distance(paths_[nearest]) <= grabReach ? std::optional(nearest) : std::nullopt;
}

std::optional<double> Gizmo::amountOf(int axis, QPointF from, QPointF to) const {
    if (axis == AxisChange::allAxes) {
        return std::exp2((to.x() - from.x() - to.y() + from.y()) / handleLength);
    }
    const Eigen::Vector3d along = axes_.col(axis);
    const Eigen::Vector3d toEye = (camera_.eye - pivot_).normalized();
    if (kind_ == AxisChange::Kind::Turn && std::abs(toEye.dot(along)) < 0.25) {
        // A ring that is seen edge on is rolled like a wheel.
        const QPointF rim =
            camera_.pixelOf(pivot_ + along.cross(toEye) * length_, view_) - camera_.pixelOf(pivot_, view_);
        return qRadiansToDegrees(QPointF::dotProduct(to - from, rim) / QPointF::dotProduct(rim, rim));
    }
    // A ring is dragged in its own plane, and an arrow in the plane through it that faces the camera most.
    const Eigen::Vector3d normal =
        kind_ == AxisChange::Kind::Turn ? along : along.cross(along.cross(pivot_ - camera_.eye)).eval();
    const auto armAt = [&](QPointF pixel) {
        const Ray ray{camera_.eye, camera_.rayThrough(pixel, view_)};
        const std::optional<double> distance = ray.distanceTo(pivot_, normal);
        return distance ? std::optional<Eigen::Vector3d>(ray.at(*distance) - pivot_) : std::nullopt;
    };
    const std::optional<Eigen::Vector3d> start = armAt(from);
    const std::optional<Eigen::Vector3d> end = armAt(to);
    if (!start || !end) {
        return std::nullopt;
    }
    if (kind_ == AxisChange::Kind::Turn) {
        return qRadiansToDegrees(std::atan2(start->cross(*end).dot(along), start->dot(*end)));
    }
    const double travel = (*end - *start).dot(along);
    return kind_ == AxisChange::Kind::Move ? travel : 1 + travel / length_;
}

void Gizmo::paint(QPainter& painter, std::optional<int> highlightedAxis) const {
    for (int axis = 0; axis < std::ssize(paths_); ++axis) {
        const QPolygonF& path = paths_[axis];
        if (path.isEmpty()) {
            continue;
        }
        const QColor color(axis == highlightedAxis ? highlightedAxisColor : axisColors[axis]);
        const QPen rim(QColor(0, 0, 0, 130), 1);
        for (const QPen& pen : {QPen(rim.color(), 4.5), QPen(color, 2.5)}) {
            painter.setPen(pen);
            painter.drawPolyline(path);
        }
        painter.setPen(rim);
        painter.setBrush(color);
        const QPointF tip = path.last();
        if (kind_ == AxisChange::Kind::Scale) {
            painter.drawRect(QRectF(tip, tip).adjusted(-knobSize, -knobSize, knobSize, knobSize));
        } else if (kind_ == AxisChange::Kind::Move) {
            const QPointF ahead = (tip - path.first()) / QLineF(path.first(), tip).length() * knobSize;
            const QPointF side(ahead.y(), -ahead.x());
            painter.drawPolygon(
                QPolygonF({tip + ahead * 1.6, tip - ahead * 1.4 + side, tip - ahead * 1.4 - side}));
        }
    }
}

} // namespace levelweft
