#pragma once

#include "ui/view3d/editing/axis_change.h"
#include "ui/view3d/scene.h"

#include <QPolygonF>

class QPainter;

namespace levelweft {

/// The handles on a selection as one camera sees them: arrows to move, rings to turn, or knobs to scale.
class Gizmo {
public:
    /// The columns of `axes` are the directions of its handles.
    Gizmo(AxisChange::Kind kind, const Eigen::Vector3d& pivot, const Eigen::Matrix3d& axes,
          const Camera& camera, QSizeF view);

    const Eigen::Vector3d& pivot() const { return pivot_; }
    /// The polyline of a handle, in pixels. Empty for a handle that points at the camera or is behind it.
    const QPolygonF& pathOf(int axis) const { return paths_.at(axis); }
    std::optional<int> axisAt(QPointF pixel) const;
    /// The amount that a drag of a handle asks for, before snapping. Null when the pointer is off its plane.
    std::optional<double> amountOf(int axis, QPointF from, QPointF to) const;
    void paint(QPainter& painter, std::optional<int> highlightedAxis) const;

private:
    AxisChange::Kind kind_;
    Eigen::Vector3d pivot_;
    Eigen::Matrix3d axes_;
    Camera camera_;
    QSizeF view_;
    /// The length of a handle, in world units.
    double length_;
    std::array<QPolygonF, AxisChange::allAxes + 1> paths_;
};

} // namespace levelweft
