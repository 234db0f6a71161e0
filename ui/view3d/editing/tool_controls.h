#pragma once

#include "ui/canvas/canvas_kit.h"
#include "ui/view3d/editing/gizmo_drag.h"
#include "ui/view3d/editing/work_surface.h"
#include "ui/view3d/view3d.h"

class QKeyEvent;
class QMouseEvent;

namespace levelweft {

/// Turns the mouse in a 3D view into the current tool's gestures and the gizmo's drags, and shows their
/// feedback. Create it after the view's CameraControls, so that it sees events first and they get the rest.
class ToolControls : public QObject {
    Q_OBJECT

public:
    ToolControls(View3D* view, CanvasKit& kit);

    void setOn(bool on);
    /// Whether tools stop at the first object under the pointer, or go through to the working storey.
    void setBuildsOnSurfaces(bool on);
    void setGizmoKind(AxisChange::Kind kind);
    /// Handles a right click. CameraControls reports these, since only it can tell a click from the start of
    /// a drag.
    void rightClick(QPointF pixel, Qt::KeyboardModifiers modifiers);
    /// Shows the feedback for what is under the pointer now.
    void refresh();

    /// Null unless the tool edits the selection, and there is one.
    std::optional<Gizmo> gizmo();
    /// Where the next piece of track would be laid. Null unless the level is a track.
    std::optional<TrackCursor> trackArrow();
    /// The change that typing `amount` would make, along the axis of the handle that was last pressed.
    AxisChange change(double amount = 0) const { return {kind_, axis_, amount}; }

signals:
    /// A tool or the gizmo was pressed.
    void pressed();
    /// The gizmo or its active handle may have changed, appeared or gone.
    void gizmoChanged();
    /// Asks for a typed amount. `start` is the character that was typed during a drag, or empty after a click
    /// on a handle.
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
    /// Updates `pointer_` from the mouse position, and `surface_` too unless a gesture is running.
    void aim();
    /// The tool picks objects from `scene`, or from the view's current scene if that is null.
    ToolContext contextIn(const std::shared_ptr<const Scene>& scene) const;
    /// The rubber band in pixels, from the press to the pointer.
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
    /// The scene when the gesture began, so that erasing a wall does not go on to erase what was behind it.
    std::shared_ptr<const Scene> sceneAtPress_;
    /// The selection's pivot, cached until the selection or the level changes.
    std::optional<Eigen::Vector3d> pivot_;
    /// The track's arrow, cached likewise.
    std::optional<TrackCursor> arrow_;
    bool isArrowKnown_ = false;
    Feedback feedback_;
    /// Whether the overlay shows anything.
    bool hasMarks_ = false;
    ToolDriver driver_;
    std::unique_ptr<GizmoDrag> drag_;
};

} // namespace levelweft
