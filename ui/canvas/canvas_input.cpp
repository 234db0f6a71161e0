#include "ui/canvas/canvas.h"

#include <QMouseEvent>

#include <cmath>

// How the canvas turns the mouse and the keys into pans, zooms and the tool's gestures.
namespace levelweft {

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::Leave && !gesture_) {
        pointer_.reset();
        update();
    } else if (event->type() == QEvent::FocusOut) {
        spaceHeld_ = false;
        unsetCursor();
    } else if (event->type() == QEvent::ShortcutOverride && gesture_) {
        // No command may change the level under a gesture. Escape then arrives as a key.
        event->accept();
        return true;
    } else if (event->type() == QEvent::NativeGesture) {
        const auto* pinch = static_cast<QNativeGestureEvent*>(event);
        if (pinch->gestureType() == Qt::ZoomNativeGesture) {
            zoomBy(1 + pinch->value(), pinch->position());
        }
    }
    return QWidget::event(event);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void Canvas::pointAtMiddle() {
    track(QRectF(rect()).center(), {});
}

void Canvas::track(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    const QPointF point = view_.toWorld(pixel);
    pointer_ = {point, grid().cellAt(point), gestureButton_, modifiers};
    emit kit_.pointed(*pointer_);
    update();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (!shown_) {
        return;
    }
    if (event->button() == Qt::MiddleButton || (spaceHeld_ && !gesture_)) {
        panFrom_ = event->position();
        setCursor(Qt::ClosedHandCursor);
    } else if (gesture_) {
        cancelGesture();
    } else if (kit_.tool() && (event->button() == Qt::LeftButton || event->button() == Qt::RightButton)) {
        keepsFitted_ = false;
        gestureButton_ = event->button();
        track(event->position(), event->modifiers());
        const Pointer pressed = *pointer_;
        gesture_ = kit_.tool()->press(*this, pressed);
        if (gesture_) {
            gesture_->move(pressed);
        }
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!shown_) {
        return;
    }
    if (panFrom_) {
        const QPointF before = view_.origin;
        setView({before + event->position() - *panFrom_, view_.pixelsPerUnit});
        *panFrom_ += view_.origin - before;
    }
    track(event->position(), event->modifiers());
    if (gesture_ && !panFrom_) {
        gesture_->move(*pointer_);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (gesture_ && event->button() == gestureButton_) {
        track(event->position(), event->modifiers());
        const Pointer released = *pointer_;
        const std::unique_ptr<Gesture> ending = std::move(gesture_);
        ending->move(released);
        ending->finish(released);
    } else if (panFrom_) {
        panFrom_.reset();
        setCursor(spaceHeld_ ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
    if (!gesture_) {
        gestureButton_ = Qt::NoButton;
    }
    update();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        spaceHeld_ = true;
        setCursor(panFrom_ ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    } else if (event->key() == Qt::Key_Escape && gesture_) {
        cancelGesture();
    } else if (event->key() == Qt::Key_Escape && shown_) {
        session().select({});
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && shown_ && !gesture_) {
        // Enter is a click in the middle of the view, for those who work without a mouse.
        const QPointF middle = QRectF(rect()).center();
        QMouseEvent click(QEvent::MouseButtonPress, middle, mapToGlobal(middle), Qt::LeftButton,
                          Qt::LeftButton, event->modifiers());
        mousePressEvent(&click);
        mouseReleaseEvent(&click);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        spaceHeld_ = false;
        unsetCursor();
    }
}

} // namespace levelweft
