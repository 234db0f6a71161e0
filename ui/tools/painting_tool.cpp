#include "ui/tools/painting_tool.h"

#include "core/base/words.h"
#include "core/edit/layer_edits.h"
#include "core/edit/references.h"
#include "ui/session/bulk_edit.h"

#include <unordered_set>

namespace levelweft {
namespace {

class CaptureGesture : public Gesture {
public:
    CaptureGesture(const ToolContext& context, const Pointer& start)
        : context_(context), start_(start), end_(start.cell) {}

    void move(const Pointer& pointer) override { end_ = pointer.cell; }
    Feedback feedback() const override { return {.frames = {{area()}}}; }

    void finish(const Pointer& /*pointer*/) override {
        const Session& session = context_.session();
        ObjectIds ids;
        if (end_ != start_.cell) {
            ids = objectsWithin(session, area());
        } else if (const auto top = context_.objectAt(start_.point)) {
            ids = {*top};
        }
        if (!ids.empty()) {
            // In the 3D view, a single object picked from another height is painted at the working height.
            const Object& first = session.level().objects[ids[0]];
            const bool isSinglePickIn3d =
                context_.pickUnderPointer && ids.size() == 1 && context_.grid().plane == Plane::XZ;
            const double ground = isSinglePickIn3d ? exactValue(first.position.y) -
                                                         exactValue(session.prefab(first.prefab).height)
                                                   : context_.workingHeight();
            context_.workspace.setStamp(
                asStamp(Brush::stampOf(session.level(), ids, ground), session.palette()));
            context_.say("Picked " + (ids.size() == 1 ? session.level().objects[ids[0]].prefab.text()
                                                      : "a stamp of " + counted(std::ssize(ids), "object")));
        }
    }

private:
    Area area() const { return context_.grid().areaOf(start_.cell).united(context_.grid().areaOf(end_)); }

    ToolContext context_;
    Pointer start_;
    Cell end_;
};

/// Converts between where a layer is drawn and where its objects are.
struct LayerShift {
    explicit LayerShift(const ToolContext& context)
        : grid(context.grid()),
          shift(
              shiftOf(context.session().layerList().looks.value(PaintingTool::activeLayer(context).text()))) {
    }

    Pointer onLayer(Pointer pointer) const {
        pointer.point -= shift;
        pointer.cell = grid.cellAt(pointer.point);
        return pointer;
    }

    /// Shifts only the frames. Ghosts get their layer's offset when they are drawn, like any object.
    Feedback asDrawn(Feedback feedback) const {
        for (Feedback::Frame& frame : feedback.frames) {
            frame.area = shifted(frame.area, shift);
        }
        return feedback;
    }

    Grid grid;
    QPointF shift;
};

class GestureOnLayer : public Gesture {
public:
    GestureOnLayer(std::unique_ptr<Gesture> gesture, const LayerShift& shift)
        : gesture_(std::move(gesture)), shift_(shift) {}

    void move(const Pointer& pointer) override { gesture_->move(shift_.onLayer(pointer)); }
    void finish(const Pointer& pointer) override { gesture_->finish(shift_.onLayer(pointer)); }
    Feedback feedback() const override { return shift_.asDrawn(gesture_->feedback()); }

private:
    std::unique_ptr<Gesture> gesture_;
    LayerShift shift_;
};

bool stacksObjects(const Brush& brush, const Grid& grid) {
    std::unordered_set<Cell> cells;
    return !brush.isRandom && std::ranges::any_of(brush.stamp, [&](const Object& object) {
        return !cells.insert(grid.cellOf(object.position)).second;
    });
}

} // namespace

Brush PaintingTool::activeBrush(const ToolContext& context) {
    Brush brush = context.workspace.brush();
    if (const Name layer = context.session().currentLayer();
        !layer.isEmpty() && !stacksObjects(brush, context.grid())) {
        LayerSetter setter(context.session().palette());
        for (Object& object : brush.stamp) {
            object = setter.onLayer(object, layer);
        }
    }
    return brush;
}

Name PaintingTool::activeLayer(const ToolContext& context) {
    const Brush brush = activeBrush(context);
    return brush.stamp.empty() ? Name() : context.session().drawOrder().layerOf(brush.stamp.front());
}

bool isSnapped(const Workspace& workspace, const Pointer& pointer) {
    return workspace.brush().snaps != pointer.modifiers.testFlag(Qt::ControlModifier);
}

std::unique_ptr<Gesture> PaintingTool::press(const ToolContext& context, const Pointer& pointer) {
    if (pointer.button == Qt::RightButton) {
        return std::make_unique<CaptureGesture>(context, pointer);
    }
    const Session& session = context.session();
    if (std::ranges::none_of(activeBrush(context).stamp,
                             [&](const Object& object) { return session.isEditable(object); })) {
        context.say(QString("The %1 layer is hidden or locked. Change that in the Layers panel.")
                        .arg(activeLayer(context).text()));
        return nullptr;
    }
    const LayerShift shift(context);
    std::unique_ptr<Gesture> gesture = pressLeft(context, shift.onLayer(pointer));
    return gesture ? std::make_unique<GestureOnLayer>(std::move(gesture), shift) : nullptr;
}

Feedback PaintingTool::feedback(const ToolContext& context, const Pointer* pointer) {
    const LayerShift shift(context);
    return pointer ? shift.asDrawn(hover(context, shift.onLayer(*pointer))) : Feedback();
}

Feedback PaintingTool::hover(const ToolContext& context, const Pointer& pointer) {
    return {covering(context, {pointer.cell}), {{context.grid().areaOf(pointer.cell)}}};
}

Objects PaintingTool::covering(const ToolContext& context, const Cells& cells) {
    const Brush brush = activeBrush(context);
    return brush.seated(brush.cover(context.grid(), cells, context.workingHeight(), seed(context)),
                        context.session());
}

void PaintingTool::paintRegion(const ToolContext& context, const QString& stepName, double size,
                               Region region) {
    const auto edit = [region = std::move(region), brush = activeBrush(context),
                       height = context.workingHeight(), randomSeed = seed(context),
                       replacing = context.replacing](const Document& document, Transaction& transaction) {
        QString message;
        const Result<Cells> cells = region(document, message);
        if (!cells) {
            return capitalized(cells.error().cause) + '.';
        }
        paint(transaction.level, document,
              brush.seated(brush.cover(document.level().grid, *cells, height, randomSeed), document),
              replacing);
        return message;
    };
    // Painting a cell costs several times what moving an object does.
    applyBulkEdit(context.workspace, stepName, size * 4, edit);
}

} // namespace levelweft
