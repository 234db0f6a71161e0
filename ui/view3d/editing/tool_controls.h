#pragma once

#include "ui/canvas/canvas_kit.h"
#include "ui/view3d/editing/aiming.h"
#include "ui/view3d/editing/gizmo_drag.h"
#include "ui/view3d/view3d.h"

class QKeyEvent;
class QMouseEvent;

namespace levelweft {

/// Turns the mouse in a 3D view into the current tool's gestures and the gizmo's drags, and shows their
/// feedback. Make it after the view's CameraControls, which get what it leaves.
class ToolControls : public QObject {
    Q_OBJECT

public:
    ToolControls(View3D* view, CanvasKit& kit);

    void setOn(bool on);
    /// Whether tools stop at the first object under the pointer, or go through to the working storey.
    void setBuildsOnSurfaces(bool on);
    void setGizmoKind(AxisChange::Kind kind);
    /// A right click, which only the camera's controls can tell from the start of a drag.
    void rightClick(QPointF pixel, Qt::KeyboardModifiers modifiers);
    /// Shows the feedback for what is under the pointer now.
    void refresh();

    /// Null unless the tool edits the selection, and there is one.
    std::optional<Gizmo> gizmo();
    /// What a typed amount would do: that of the handle that was last pressed.
    AxisChange change(double amount = 0) const { return {kind_, axis_, amount}; }

signals:
    /// A tool or the gizmo was pressed.
    void pressed();
    /// There may be another gizmo or handle, or none.
    void gizmoChanged();
    /// A handle was clicked, or `start` was typed during its drag.
    void amountWanted(const QString& start);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isReady() const;
    bool isBusy() const { return driver_.gesture() || drag_; }
    double farthest() const;
    bool handleMouse(const QMouseEvent& event);
    bool handleKey(const QKeyEvent& event);
    void press(Qt::MouseButton button);
    void release(Qt::MouseButton button);
    void cancel();
    /// Brings `pointer_` and, between gestures, `surface_` in step with the mouse.
    void aim();
    /// `scene` is what the tool's picks see.
    ToolContext contextIn(const std::shared_ptr<const Scene>& scene) const;
    /// From the press to the pointer.
    QRectF band() const { return QRectF(pressedPixel_, pixel_.value_or(pressedPixel_)).normalized(); }
    void paintOverlay();

    View3D* view_;
    CanvasKit& kit_;
    /// Lies over the view, and takes no input.
    QWidget* overlay_;
    bool isOn_ = true;
    bool buildsOnSurfaces_ = false;
    AxisChange::Kind kind_ = AxisChange::Kind::Move;
    int axis_ = 0;

    /// Null while the mouse is elsewhere, or moves the camera.
    std::optional<QPointF> pixel_;
    QPointF pressedPixel_;
    Qt::KeyboardModifiers modifiers_;
    WorkSurface surface_;
    /// Null while the mouse is not over the surface. During a gesture it stays where it last was.
    std::optional<Pointer> pointer_;
    /// The scene as a gesture found it, so that erasing a wall does not go on to what was behind it.
    std::shared_ptr<const Scene> sceneAtPress_;
    /// Of the selection, until that or the level changes.
    std::optional<Eigen::Vector3d> pivot_;
    Feedback feedback_;
    /// Whether the overlay shows anything.
    bool hasMarks_ = false;
    ToolDriver driver_;
    std::unique_ptr<GizmoDrag> drag_;
};

} // namespace levelweft
