#include "ui/tools/painting_tool.h"

#include "core/base/words.h"
#include "ui/session/bulk_edit.h"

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
            ids = session.editable(session.index().within(area()));
        } else if (const auto top = topObjectAt(session, start_.point)) {
            ids = {*top};
        }
        if (!ids.empty()) {
            context_.workspace.setStamp(Brush::stampOf(session.level(), ids, session.workingHeight()));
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

} // namespace

bool isSnapped(const Workspace& workspace, const Pointer& pointer) {
    return workspace.brush().snaps != pointer.modifiers.testFlag(Qt::ControlModifier);
}

std::unique_ptr<Gesture> PaintingTool::press(const ToolContext& context, const Pointer& pointer) {
    if (pointer.button == Qt::RightButton) {
        return std::make_unique<CaptureGesture>(context, pointer);
    }
    const Session& session = context.session();
    const Brush& brush = context.workspace.brush();
    if (std::ranges::none_of(brush.stamp,
                             [&](const Object& object) { return session.isEditable(object.prefab); })) {
        context.say(QString("The %1 layer is hidden or locked. Change that in the Layers panel.")
                        .arg(session.prefab(brush.prefab()).layer));
        return nullptr;
    }
    return pressLeft(context, pointer);
}

Feedback PaintingTool::feedback(const ToolContext& context, const Pointer* pointer) {
    return pointer ? Feedback{covering(context, {pointer->cell}), {{context.grid().areaOf(pointer->cell)}}}
                   : Feedback();
}

Objects PaintingTool::covering(const ToolContext& context, const Cells& cells) {
    return context.workspace.brush().cover(context.grid(), cells, context.session().workingHeight(),
                                           seed(context));
}

void PaintingTool::paintRegion(const ToolContext& context, const QString& stepName, double size,
                               Region region) {
    const auto edit = [region = std::move(region), brush = context.workspace.brush(),
                       height = context.session().workingHeight(), chance = seed(context),
                       replacing = context.replacing](const Document& document, Transaction& transaction) {
        QString message;
        const Result<Cells> cells = region(document, message);
        if (!cells) {
            return capitalized(cells.error().cause) + '.';
        }
        paint(transaction.level, document, brush.cover(document.level().grid, *cells, height, chance),
              replacing);
        return message;
    };
    // Painting a cell costs several times what moving an object does.
    applyBulkEdit(context.workspace, stepName, size * 4, edit);
}

} // namespace levelweft
