#pragma once

#include "core/model/grid.h"

#include <memory>

class QPainter;

namespace levelweft {

class Canvas;

/// The mouse, in the level's terms.
struct Pointer {
    QPointF point;
    Cell cell;
    /// The button that began the gesture, if there is one.
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers;
};

/// From a press to its release. One that is destroyed without `finish` was cancelled; a Transaction held as a
/// member then rolls back by itself.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void move(const Pointer& pointer) = 0;
    virtual void finish(const Pointer& pointer) = 0;
    virtual void paint(QPainter& /*painter*/) {}
};

/// What the mouse does on a canvas. Its methods are called only while the canvas has a level.
class Tool {
public:
    virtual ~Tool() = default;

    /// For the left and right buttons. Null when the press itself was the whole action. The gesture's `move`
    /// is called at once with the same pointer.
    virtual std::unique_ptr<Gesture> press(Canvas& canvas, const Pointer& pointer) = 0;
    /// Draws over the level between gestures. `pointer` is null while the mouse is elsewhere.
    virtual void paint(QPainter& /*painter*/, Canvas& /*canvas*/, const Pointer* /*pointer*/) {}
};

} // namespace levelweft
