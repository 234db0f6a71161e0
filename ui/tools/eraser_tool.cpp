#include "core/edit/picking.h"
#include "ui/shell/shell.h"
#include "ui/tools/drag_gestures.h"
#include "ui/tools/stroke.h"
#include "ui/tools/tools.h"

#include <unordered_set>

namespace levelweft {
namespace {

/// The one layer that the designer has chosen to erase from; else empty.
Name chosenLayer(const ToolContext& context, const Pointer& pointer) {
    return pointer.modifiers.testFlag(Qt::ShiftModifier) ? Name() : context.session().currentLayer();
}

/// Erases from one layer: the current one, or else that of the first object it meets, so that erasing a wall
/// spares the floor.
class EraserStroke : public Stroke {
public:
    explicit EraserStroke(const ToolContext& context) : Stroke(context, "Erase") {}

private:
    void apply(Level& level, const std::vector<QPointF>& points, const Pointer& pointer) override {
        const Session& session = context().session();
        const Name chosen = chosenLayer(context(), pointer);
        const bool everyLayer = pointer.modifiers.testFlag(Qt::ShiftModifier) ||
                                (chosen.isEmpty() && context().replacing == Replacing::AnyLayer);
        for (const QPointF point : points) {
            if (everyLayer) {
                removeObjects(level, objectsInCellAt(session, point));
            }
            const std::optional<ObjectId> top = objectToErase(point, pointer, chosen);
            if (!top) {
                continue;
            }
            const Object& object = session.level().objects[*top];
            DrawOrder& order = session.drawOrder();
            layer_ = layer_.isEmpty() ? order.layerOf(object) : layer_;
            const Cell cell = level.grid.cellAt(point - order.shifts()[order.rankOf(object)]);
            if ((everyLayer || order.layerOf(object) == layer_) &&
                (visited_.insert(cell).second || context().pickUnderPointer ||
                 session.prefab(object.prefab).role == Role::Barrier)) {
                level.objects.remove(*top);
            }
        }
    }

    std::optional<ObjectId> objectToErase(QPointF point, const Pointer& pointer, Name chosen) const {
        const Session& session = context().session();
        // The cells that a fast drag has skipped are not under the pointer.
        if (context().pickUnderPointer && context().grid().cellAt(point) == pointer.cell) {
            const std::optional<ObjectId> seen = context().objectBodyAt(point);
            return seen && !filterByLayer(session, {*seen}, chosen).empty() ? seen : std::nullopt;
        }
        const std::optional<ObjectId> outlined = outlineAt(session, point, context().pixelSize, chosen);
        return outlined ? outlined : topObjectAt(session, point, chosen);
    }

    Name layer_;
    std::unordered_set<Cell> visited_;
};

std::unique_ptr<Gesture> dragToErase(const ToolContext& context, Cell start) {
    return dragOverCells(context, start, Feedback::Tone::Danger,
                         [context](const Area& area, const Pointer& pointer) {
                             Session& session = context.session();
                             session.edit("Erase area", [&](Level& level) {
                                 removeObjects(level, filterByLayer(session, objectsWithin(session, area),
                                                                    chosenLayer(context, pointer)));
                             });
                         });
}

class EraserTool : public Tool {
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        if (pointer.button == Qt::RightButton) {
            return dragToErase(context, pointer.cell);
        }
        return std::make_unique<EraserStroke>(context);
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        return pointer ? Feedback{.frames = {{context.grid().areaOf(pointer->cell), Feedback::Tone::Danger}}}
                       : Feedback();
    }

    Aim aim() const override { return Aim::AtObjects; }
};

} // namespace

std::shared_ptr<Tool> makeEraserTool() {
    return std::make_shared<EraserTool>();
}

void installEraserTool(Shell& shell) {
    shell.addTool(
        {.id = "tool.eraser",
         .text = "&Eraser",
         .menu = "Tools",
         .icon = "eraser",
         .keys = {"E"},
         .toolbar = 3},
        "Drag to erase the current or the top layer; with Shift, every layer. Right-drag erases a rectangle.",
        makeEraserTool());
}

} // namespace levelweft
