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
    void roll(double notches);
    void glide();
    /// A length that suits how far the camera is from what it sees.
    double stride() const;
    /// Shows `camera`, lifted out of the ground.
    void apply(Camera camera);

    View3D* view_;
    Mode mode_ = Mode::Edit;
    QPointF last_;
    bool isDragging_ = false;
    /// Those that were pressed here, and not for a tool.
    Qt::MouseButtons buttons_;
    QSet<int> heldKeys_;
    QTimer glideTimer_;
    QElapsedTimer sinceGlide_;
};

} // namespace levelweft
