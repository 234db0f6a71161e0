#include "ui/view3d/camera_controls.h"

#include "ui/view3d/scene.h"

#include <QApplication>
#include <QMouseEvent>

namespace levelweft {
namespace {

/// Right, up and forward; zero for a key that does not move the camera.
Eigen::Vector3d directionOf(int key) {
    const auto is = [&](int letter, int other) { return key == letter || key == other ? 1.0 : 0.0; };
    return {is(Qt::Key_D, Qt::Key_Right) - is(Qt::Key_A, Qt::Key_Left),
            is(Qt::Key_E, Qt::Key_PageUp) - is(Qt::Key_Q, Qt::Key_PageDown),
            is(Qt::Key_W, Qt::Key_Up) - is(Qt::Key_S, Qt::Key_Down)};
}

} // namespace

CameraControls::CameraControls(View3D* view) : QObject(view), view_(view) {
    view->setFocusPolicy(Qt::StrongFocus);
    view->installEventFilter(this);
    keyMoveTimer_.setInterval(16);
    connect(&keyMoveTimer_, &QTimer::timeout, this, &CameraControls::moveByHeldKeys);
}

bool CameraControls::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        return handleMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::Wheel:
        zoomByWheel(static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0);
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:
        heldKeys_.clear();
        return false;
    default:
        return false;
    }
}

bool CameraControls::handleMouse(const QMouseEvent& event) {
    const QPointF travel = event.position() - lastPixel_;
    const Qt::MouseButtons wereDown = buttons_;
    buttons_ = event.type() == QEvent::MouseMove ? wereDown & event.buttons() : event.buttons();
    if (event.type() == QEvent::MouseButtonRelease) {
        if (!isDragging_ && wereDown.testFlag(event.button())) {
            emit clicked(event.position(), event.modifiers(), event.button());
        }
    } else if (event.type() != QEvent::MouseMove) {
        lastPixel_ = event.position();
        isDragging_ = false;
    } else if (wereDown && event.buttons() &&
               (isDragging_ || travel.manhattanLength() >= QApplication::startDragDistance())) {
        isDragging_ = true;
        lastPixel_ = event.position();
        drag(travel, event.buttons() & Qt::MiddleButton ||
                         (event.buttons() & Qt::RightButton && mode_ == Mode::Orbit) ||
                         (event.modifiers() & Qt::ShiftModifier && mode_ == Mode::Edit));
    }
    return true;
}

bool CameraControls::handleKey(QKeyEvent& event) {
    if (event.type() == QEvent::KeyRelease) {
        return !event.isAutoRepeat() && heldKeys_.remove(event.key());
    }
    if (directionOf(event.key()).isZero() || event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    const bool isArrow = event.key() >= Qt::Key_Left && event.key() <= Qt::Key_Down;
    if (mode_ == Mode::Edit && !isArrow && !buttons_.testFlag(Qt::RightButton)) {
        return false;
    }
    // Using the keys while the right button is held must not make its release count as a click.
    isDragging_ = true;
    // Accepting the override keeps the key from the tool that has it as a shortcut.
    event.accept();
    if (event.type() == QEvent::KeyPress) {
        heldKeys_.insert(event.key());
        if (!keyMoveTimer_.isActive()) {
            sinceKeyMove_.start();
            keyMoveTimer_.start();
        }
    }
    return true;
}

double CameraControls::movementScale() const {
    const Scene& scene = view_->scene();
    const double least = scene.level().grid.cellSize * (scene.ground() ? 20 : 4);
    return std::max(least,
                    mode_ != Mode::Fly ? view_->camera().distance : scene.altitudeOf(view_->camera().eye));
}

void CameraControls::drag(QPointF pixels, bool pans) {
    constexpr double degreesPerPixel = 0.25;
    Camera camera = view_->camera();
    if (pans) {
        const double perPixel = 2 * Camera::tanHalfFov * movementScale() / view_->height();
        camera.eye += camera.axes() * Eigen::Vector3d(-pixels.x(), pixels.y(), 0) * perPixel;
    } else {
        const Eigen::Vector3d target = camera.target();
        camera.yaw += pixels.x() * degreesPerPixel;
        camera.pitch = std::clamp(camera.pitch + pixels.y() * degreesPerPixel, -89.0, 89.0);
        if (mode_ != Mode::Fly) {
            camera.aimAt(target);
        }
    }
    apply(camera);
}

void CameraControls::zoomByWheel(double notches) {
    Camera camera = view_->camera();
    if (mode_ != Mode::Fly) {
        const Eigen::Vector3d target = camera.target();
        const double cell = view_->scene().level().grid.cellSize;
        camera.distance = std::clamp(camera.distance * std::pow(0.85, notches), cell, cell * 1e5);
        camera.aimAt(target);
    } else {
        camera.eye += camera.axes().col(2) * notches * movementScale() / 4;
    }
    apply(camera);
}

void CameraControls::moveByHeldKeys() {
    if (heldKeys_.isEmpty()) {
        keyMoveTimer_.stop();
        return;
    }
    Camera camera = view_->camera();
    const Eigen::Matrix3d axes = (mode_ == Mode::Fly ? camera : Camera{.yaw = camera.yaw}).axes();
    const double seconds = std::min(static_cast<double>(sinceKeyMove_.restart()) / 1000, 0.2);
    const double boost = QGuiApplication::keyboardModifiers() & Qt::ShiftModifier ? 4 : 1;
    for (const int key : std::as_const(heldKeys_)) {
        camera.eye += axes * directionOf(key) * movementScale() * seconds * boost;
    }
    apply(camera);
}

void CameraControls::apply(Camera camera) {
    const Scene& scene = view_->scene();
    if (scene.ground()) {
        camera.eye.y() += std::max(0.0, 1.5 * scene.ground()->spacing() - scene.altitudeOf(camera.eye));
    }
    view_->setCamera(camera);
    emit moved();
}

} // namespace levelweft
