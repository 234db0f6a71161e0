#pragma once

#include "ui/view3d/editing/gizmo.h"

namespace levelweft {

/// The drag of a gizmo's handle, as one undo step. Destroying it without `finish` rolls it back.
class GizmoDrag {
public:
    GizmoDrag(Workspace& workspace, Gizmo gizmo, AxisChange::Kind kind, int axis, QPointF start);

    /// Snaps as the brush does: to whole cells, 15 degrees and whole scales, or with Shift to finer steps.
    void move(QPointF pixel, Qt::KeyboardModifiers modifiers);
    void finish();
    /// Whether the pointer has stayed where it was pressed.
    bool isClick() const { return isClick_; }

private:
    double snapped(double amount, Qt::KeyboardModifiers modifiers) const;

    Workspace& workspace_;
    Gizmo gizmo_;
    QPointF start_;
    AxisChange change_;
    Transaction transaction_;
    bool isClick_ = true;
};

/// Makes the change to the selection as one undo step.
void applyToSelection(Workspace& workspace, const AxisChange& change);

} // namespace levelweft
