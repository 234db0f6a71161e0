#pragma once

#include "core/edit/painting.h"
#include "ui/session/workspace.h"

#include <QPolygonF>

#include <memory>

namespace levelweft {

/// The mouse position in world units and cells, with its button and modifiers.
struct Pointer {
    QPointF point;
    Cell cell;
    /// The button that began the gesture, if there is one.
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers;
};

/// Everything that a tool knows about the view it is used in. Gestures keep a copy, which is valid while the
/// same level is current.
struct ToolContext {
    Workspace& workspace;
    /// Which existing objects painting replaces in this view.
    Replacing replacing = Replacing::SameLayer;
    /// The visible part of the working plane.
    Area visibleArea;
    /// The size of a screen pixel in world units, for sizing handles and for telling a click from a drag.
    double pixelSize = 1.0 / 32;
    /// The height of the surface under the pointer, in a view that builds on surfaces.
    std::optional<double> surfaceHeight;
    /// Returns the object that is visible under the pointer. Only the 3D view sets this.
    std::function<std::optional<ObjectId>()> pickUnderPointer;
    /// Returns the objects inside the screen rectangle from the press to the pointer, or null for a click.
    /// Only the 3D view sets this.
    std::function<std::optional<ObjectIds>()> objectsInBand;

    /// The height at which new objects are placed.
    double workingHeight() const { return surfaceHeight.value_or(session().workingHeight()); }
    /// The editable object that a click at `point` picks.
    std::optional<ObjectId> objectAt(QPointF point) const;
    /// Like `objectAt`, but does not pick objects by their outlines.
    std::optional<ObjectId> objectBodyAt(QPointF point) const;
    Session& session() const { return *workspace.current(); }
    const Grid& grid() const { return session().level().grid; }
    /// Shows a message in the status bar.
    void say(const QString& text) const { emit workspace.statusMessage(text); }
};

/// What a tool shows over the level, in world units. Each view draws it in its own way.
struct Feedback {
    enum class Tone { Accent, Warning, Danger };

    /// A rectangle with a faint fill.
    struct Frame {
        Area area;
        Tone tone = Tone::Accent;
    };
    /// A circle, such as the extent of a round brush.
    struct Ring {
        QPointF center;
        double radius = 0;
    };

    /// In pixels: a handle's drawn radius, and the slightly larger distance within which a press grabs it.
    static constexpr double handleRadius = 6;
    static constexpr double handleReach = 9;

    /// Preview objects, drawn translucent as they would look in the level.
    Objects ghosts;
    std::vector<Frame> frames;
    /// Polylines. A closed one repeats its first point at the end.
    std::vector<QPolygonF> lines;
    std::vector<Ring> rings;
    /// Points that can be dragged.
    std::vector<QPointF> handles;
    /// Whether to show the rectangle of `ToolContext::objectsInBand`.
    bool showsBand = false;
};

/// One use of a tool, from a press to its release. Destroying a gesture without `finish` cancels it; a
/// Transaction held as a member then rolls back by itself.
class Gesture {
public:
    virtual ~Gesture() = default;
    virtual void move(const Pointer& pointer) = 0;
    virtual void finish(const Pointer& pointer) = 0;
    virtual Feedback feedback() const { return {}; }
};

/// Defines what the mouse does to a level, in any view. Its methods are called only while there is a current
/// level.
class Tool {
public:
    virtual ~Tool() = default;

    /// Handles a press of the left or right button. Returns null if the press itself was the whole action.
    /// Otherwise the gesture's `move` is called at once with the same pointer.
    virtual std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) = 0;

    /// What the tool shows between gestures. `pointer` is null while the mouse is outside the view.
    virtual Feedback feedback(const ToolContext& /*context*/, const Pointer* /*pointer*/) { return {}; }

    /// What the pointer targets in the 3D view: cells of the working plane, or objects. `AtSelection` targets
    /// objects and also shows the gizmo.
    enum class Aim { AtCells, AtObjects, AtSelection };
    virtual Aim aim() const { return Aim::AtCells; }
};

/// Turns a view's presses, moves and releases into gestures, one at a time.
class ToolDriver {
public:
    /// A second press during a gesture cancels it.
    void press(Tool& tool, const ToolContext& context, const Pointer& pointer);
    void move(Pointer pointer);
    /// Ends the gesture, if `pointer.button` is the one that began it.
    void release(const Pointer& pointer);
    void cancel() { gesture_.reset(); }

    /// Null between gestures.
    const Gesture* gesture() const { return gesture_.get(); }

private:
    std::unique_ptr<Gesture> gesture_;
    Qt::MouseButton button_ = Qt::NoButton;
};

} // namespace levelweft
