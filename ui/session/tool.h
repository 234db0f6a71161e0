#pragma once

#include "core/edit/painting.h"
#include "ui/session/workspace.h"

#include <QPolygonF>

#include <memory>

namespace levelweft {

/// The mouse, in the level's terms.
struct Pointer {
    QPointF point;
    Cell cell;
    /// The button that began the gesture, if there is one.
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers;
};

/// All that a tool knows of the view that it is used in. Gestures keep a copy; it is valid while its level is
/// in front.
struct ToolContext {
    Workspace& workspace;
    /// What painting takes the place of in this view.
    Replacing replacing = Replacing::SameLayer;
    /// The part of the working plane that is in sight.
    Area visibleArea;
    /// In world units, for handles and for telling a click from a drag.
    double pixelSize = 1.0 / 32;
    /// The height of the surface under the pointer, in a view that builds on surfaces.
    std::optional<double> surfaceHeight;
    /// Finds the object that is seen under the pointer. Only a view with depth has this.
    std::function<std::optional<ObjectId>()> objectInSight;
    /// In such a view, finds the objects in the rectangle of the screen from the press to the pointer. It
    /// gives null for a click.
    std::function<std::optional<ObjectIds>()> objectsInBand;

    /// Where new objects go.
    double workingHeight() const { return surfaceHeight.value_or(session().workingHeight()); }
    /// The editable object that a click at `point` means.
    std::optional<ObjectId> objectAt(QPointF point) const;
    /// The same, without regard to outlines.
    std::optional<ObjectId> bodyAt(QPointF point) const;
    Session& session() const { return *workspace.current(); }
    const Grid& grid() const { return session().level().grid; }
    void say(const QString& text) const { emit workspace.said(text); }
};

/// What a tool shows over the level, in world units. Each view draws it in its own way.
struct Feedback {
    enum class Tone { Accent, Warning, Danger };

    /// A rectangle with a faint fill.
    struct Frame {
        Area area;
        Tone tone = Tone::Accent;
    };
    /// The reach of a round brush.
    struct Ring {
        QPointF center;
        double radius = 0;
    };

    /// In pixels. A press counts as on a handle a little farther out than it is drawn.
    static constexpr double handleRadius = 6;
    static constexpr double handleReach = 9;

    /// Objects that are not in the level, shown faintly as they would look in it.
    Objects ghosts;
    std::vector<Frame> frames;
    /// Each runs through its points. A closed one repeats its first.
    std::vector<QPolygonF> lines;
    std::vector<Ring> rings;
    /// Points that can be dragged.
    std::vector<QPointF> handles;
    /// Whether to show the rectangle of `ToolContext::objectsInBand`.
    bool showsBand = false;
};

/// From a press to its release. One that is destroyed without `finish` was cancelled; a Transaction held as a
/// member then rolls back by itself.
class Gesture {
public:
    virtual ~Gesture() = default;
    virtual void move(const Pointer& pointer) = 0;
    virtual void finish(const Pointer& pointer) = 0;
    virtual Feedback feedback() const { return {}; }
};

/// What the mouse does to a level, in whichever view. Its methods are called only while a level is in front.
class Tool {
public:
    virtual ~Tool() = default;

    /// For the left and right buttons. Null when the press itself was the whole action. The gesture's `move`
    /// is called at once with the same pointer.
    virtual std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) = 0;

    /// What it shows between gestures. `pointer` is null while the mouse is elsewhere.
    virtual Feedback feedback(const ToolContext& /*context*/, const Pointer* /*pointer*/) { return {}; }

    /// What a view with depth points it at: cells of the plane, or objects. With `AtSelection` it shows
    /// gizmos too.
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
