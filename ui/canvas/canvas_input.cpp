#include "ui/canvas/canvas.h"

#include <QMouseEvent>

#include <cmath>

// How the canvas turns the mouse and the keys into pans, zooms and the tool's gestures.
namespace levelweft {

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::Leave && !driver_.gesture()) {
        pointer_.reset();
        update();
    } else if (event->type() == QEvent::FocusOut) {
        spaceHeld_ = false;
        unsetCursor();
    } else if (event->type() == QEvent::ShortcutOverride && driver_.gesture()) {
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

ToolContext Canvas::toolContext() const {
    // A pixel holds one object, so painting in map colors replaces every layer.
    return {workspace(), style_ == PaintStyle::Art ? Replacing::SameLayer : Replacing::AnyLayer,
            visibleArea(), 1 / view_.pixelsPerUnit};
}

Pointer Canvas::track(QPointF pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    const QPointF point = view_.toWorld(pixel);
    const Pointer pointed{point, grid().cellAt(point), button, modifiers};
    pointer_ = pointed;
    emit kit_.pointed(pointed);
    update();
    return pointed;
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (!shown_) {
        return;
    }
    if (event->button() == Qt::MiddleButton || (spaceHeld_ && !driver_.gesture())) {
        panFrom_ = event->position();
        setCursor(Qt::ClosedHandCursor);
    } else if (kit_.tool()) {
        keepsFitted_ = false;
        driver_.press(*kit_.tool(), toolContext(),
                      track(event->position(), event->modifiers(), event->button()));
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
    if (const Pointer pointed = track(event->position(), event->modifiers()); !panFrom_) {
        driver_.move(pointed);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (driver_.gesture() && event->button() != Qt::MiddleButton) {
        driver_.release(track(event->position(), event->modifiers(), event->button()));
    } else if (panFrom_) {
        panFrom_.reset();
        setCursor(spaceHeld_ ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
    update();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        spaceHeld_ = true;
        setCursor(panFrom_ ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    } else if (event->key() == Qt::Key_Escape && driver_.gesture()) {
        cancelGesture();
    } else if (event->key() == Qt::Key_Escape && shown_) {
        session().select({});
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && shown_ &&
               !driver_.gesture()) {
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
