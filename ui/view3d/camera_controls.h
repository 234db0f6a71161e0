#pragma once

#include "ui/view3d/view3d.h"

#include <QElapsedTimer>
#include <QSet>

class QKeyEvent;
class QMouseEvent;

namespace levelweft {

/// Moves a view's camera with the mouse and keys. A view without one stays where it is put.
class CameraControls : public QObject {
    Q_OBJECT

public:
    /// `Edit` orbits too, but leaves the left button and the letter keys to the tools.
    enum class Mode { Edit, Orbit, Fly };

    explicit CameraControls(View3D* view);

    void setMode(Mode mode) { mode_ = mode; }

signals:
    /// A press and release of a button with no drag between.
    void clicked(QPointF pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button);
    void moved();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleMouse(const QMouseEvent& event);
    bool handleKey(QKeyEvent& event);
    void drag(QPointF pixels, bool pans);
    void zoomByWheel(double notches);
    void moveByHeldKeys();
    /// The scale for camera movement, which grows with the distance to what the camera sees.
    double movementScale() const;
    /// Gives the view `camera`, raised if it would be under the terrain.
    void apply(Camera camera);

    View3D* view_;
    Mode mode_ = Mode::Edit;
    QPointF lastPixel_;
    bool isDragging_ = false;
    /// The held buttons whose press came here instead of going to a tool.
    Qt::MouseButtons buttons_;
    QSet<int> heldKeys_;
    QTimer keyMoveTimer_;
    QElapsedTimer sinceKeyMove_;
};

} // namespace levelweft
