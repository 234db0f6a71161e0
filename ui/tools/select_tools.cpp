#include "core/edit/arranging.h"
#include "core/edit/regions.h"
#include "ui/shell/shell.h"
#include "ui/tools/drag_gestures.h"
#include "ui/tools/reshape_handles.h"
#include "ui/tools/tools.h"

#include <QLineF>

namespace levelweft {
namespace {

/// How far the rotation handle stands above the selection, in pixels.
constexpr double handleStem = 18;
/// A press and release closer than this, in pixels, is a click.
constexpr double clickSlack = 4;

/// Shift adds to the selection and Ctrl takes from it; otherwise `ids` replace it.
void choose(Session& session, const ObjectIds& ids, Qt::KeyboardModifiers modifiers) {
    const Selection& now = session.selection();
    session.select(modifiers & Qt::ShiftModifier
                       ? now.with(ids)
                       : (modifiers & Qt::ControlModifier ? now.without(ids) : Selection(ids)));
}

class RubberBand : public Gesture {
public:
    RubberBand(const ToolContext& context, QPointF start) : context_(context), start_(start) {}

    void move(const Pointer& pointer) override { area_ = Area::spanning(start_, pointer.point); }
    Feedback feedback() const override {
        return context_.objectsInBand ? Feedback{.showsBand = true} : Feedback{.frames = {{area_}}};
    }

    void finish(const Pointer& pointer) override {
        Session& session = context_.session();
        if (const std::optional<ObjectIds> ids =
                context_.objectsInBand ? context_.objectsInBand() : objectsInArea()) {
            choose(session, session.editable(*ids), pointer.modifiers);
        } else {
            const auto top = context_.objectAt(start_);
            choose(session, top ? ObjectIds{*top} : ObjectIds(), pointer.modifiers);
        }
    }

private:
    /// Null for a click.
    std::optional<ObjectIds> objectsInArea() const {
        if (area_.width() + area_.height() < clickSlack * context_.pixelSize) {
            return std::nullopt;
        }
        // An object counts when the band reaches into its cell.
        return objectsWithin(context_.session(), area_.grown(context_.grid().cellSize * 0.49));
    }

    ToolContext context_;
    QPointF start_;
    Area area_;
};

class SelectTool : public Tool {
public:
    explicit SelectTool(Workspace& workspace) {
        const auto forgetBox = [this] { box_.reset(); };
        QObject::connect(&workspace, &Workspace::currentChanged, &receiver_, forgetBox);
        QObject::connect(&workspace, &Workspace::levelChanged, &receiver_, forgetBox);
        QObject::connect(&workspace, &Workspace::selectionChanged, &receiver_, forgetBox);
        QObject::connect(&workspace, &Workspace::layersChanged, &receiver_, forgetBox);
    }

private:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        Session& session = context.session();
        if (const std::optional<Handle> grabbed = reshapeHandleAt(context, pointer)) {
            return pressReshapeHandle(context, pointer, *grabbed);
        }
        if (pointer.button == Qt::RightButton) {
            session.select({});
            return nullptr;
        }
        if (!session.selection().isEmpty() && !context.pickUnderPointer &&
            QLineF(handle(context), pointer.point).length() <= Feedback::handleReach * context.pixelSize) {
            return dragToTurn(
                context, pointer,
                quarterTurnPivot(clusterOf(session.level(), session.selection().ids()), context.grid()));
        }
        const std::optional<ObjectId> top = pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier)
                                                ? std::nullopt
                                                : context.objectAt(pointer.point);
        if (top && !session.selection().contains(*top)) {
            // Tiles cover everything, so a drag from one is a rubber band; anything else is picked up at
            // once.
            const Role role = session.prefab(session.level().objects[*top].prefab).role;
            if (role != Role::Floor && role != Role::Solid) {
                session.select(Selection({*top}));
            }
        }
        if (top && session.selection().contains(*top)) {
            return dragToMove(context, pointer);
        }
        return std::make_unique<RubberBand>(context, pointer.point);
    }

    Feedback feedback(const ToolContext& context, const Pointer* /*pointer*/) override {
        if (context.session().selection().isEmpty()) {
            return {};
        }
        const QPointF center = handle(context);
        Feedback shown;
        // The 3D view rotates with its gizmo instead.
        if (!context.pickUnderPointer) {
            shown = {.lines = {QPolygonF({center, center - QPointF(0, handleStem * context.pixelSize)})},
                     .handles = {center}};
        }
        showReshapeHandles(context, shown);
        return shown;
    }

    Aim aim() const override { return Aim::AtSelection; }

    /// The rotation handle, above the selection.
    QPointF handle(const ToolContext& context) {
        if (!box_) {
            const Session& session = context.session();

            box_ = shifted(boundsOf(session.level(), session.selection().ids()), selectionShift(session));
        }
        return {box_->center().x(), box_->top + handleStem * context.pixelSize};
    }

    std::optional<Area> box_;
    QObject receiver_;
};

/// Selects whatever `related` finds for the clicked object.
class RelatedTool : public Tool {
public:
    explicit RelatedTool(std::function<ObjectIds(const Document&, ObjectId)> related)
        : related_(std::move(related)) {}

private:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        const auto top =
            pointer.button == Qt::LeftButton ? context.objectBodyAt(pointer.point) : std::nullopt;
        choose(context.session(), top ? related_(context.session(), *top) : ObjectIds(), pointer.modifiers);
        return nullptr;
    }

    Aim aim() const override { return Aim::AtObjects; }

    std::function<ObjectIds(const Document&, ObjectId)> related_;
};

} // namespace

std::shared_ptr<Tool> makeSelectTool(Workspace& workspace) {
    return std::make_shared<SelectTool>(workspace);
}

std::shared_ptr<Tool> makeWandTool() {
    return std::make_shared<RelatedTool>(connectedObjects);
}

std::shared_ptr<Tool> makeSamePrefabTool() {
    return std::make_shared<RelatedTool>([](const Document& document, ObjectId id) {
        return document.editable(objectsNamed(document.level(), document.level().objects[id].prefab));
    });
}

void installSelectTools(Shell& shell) {
    shell.addTool({.id = "tool.select",
                   .text = "&Select",
                   .menu = "Tools",
                   .section = 10,
                   .icon = "select",
                   .keys = {"R"},
                   .toolbar = 3},
                  "Click or drag to select; Shift adds, Ctrl removes. Drag the selection to move it, or its "
                  "handle to rotate it.",
                  makeSelectTool(shell.workspace()));
    shell.addTool({.id = "tool.wand",
                   .text = "Magic &Wand",
                   .menu = "Tools",
                   .section = 10,
                   .icon = "wand",
                   .keys = {"W"},
                   .toolbar = 3},
                  "Click to select the joined objects of one prefab. Shift adds, Ctrl removes.",
                  makeWandTool());
    shell.addTool({.id = "tool.same",
                   .text = "Select Same &Prefab",
                   .menu = "Tools",
                   .section = 10,
                   .icon = "same",
                   .keys = {"S"},
                   .toolbar = 3},
                  "Click to select every object of one prefab. Shift adds, Ctrl removes.",
                  makeSamePrefabTool());
}

} // namespace levelweft
