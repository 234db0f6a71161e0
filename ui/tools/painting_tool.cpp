#include "ui/tools/painting_tool.h"

#include "core/base/words.h"
#include "ui/session/bulk_edit.h"
#include "ui/widgets/theme.h"

namespace levelweft {
namespace {

class CaptureGesture : public Gesture {
public:
    CaptureGesture(Canvas& canvas, const Pointer& start) : canvas_(canvas), start_(start), end_(start.cell) {}

    void move(const Pointer& pointer) override { end_ = pointer.cell; }
    void paint(QPainter& painter) override { canvas_.paintFrame(painter, area(), colors::accent); }

    void finish(const Pointer& /*pointer*/) override {
        const Session& session = canvas_.session();
        ObjectIds ids;
        if (end_ != start_.cell) {
            ids = session.editable(session.index().within(area()));
        } else if (const auto top = topObjectAt(session, start_.point)) {
            ids = {*top};
        }
        if (!ids.empty()) {
            canvas_.workspace().setStamp(Brush::stampOf(session.level(), ids, session.workingHeight()));
            emit canvas_.workspace().said(
                "Picked " + (ids.size() == 1 ? session.level().objects[ids[0]].prefab.text()
                                             : "a stamp of " + counted(std::ssize(ids), "object")));
        }
    }

private:
    Area area() const { return canvas_.grid().areaOf(start_.cell).united(canvas_.grid().areaOf(end_)); }

    Canvas& canvas_;
    Pointer start_;
    Cell end_;
};

} // namespace

bool isSnapped(const Workspace& workspace, const Pointer& pointer) {
    return workspace.brush().snaps != pointer.modifiers.testFlag(Qt::ControlModifier);
}

std::unique_ptr<Gesture> PaintingTool::press(Canvas& canvas, const Pointer& pointer) {
    if (pointer.button == Qt::RightButton) {
        return std::make_unique<CaptureGesture>(canvas, pointer);
    }
    const Session& session = canvas.session();
    const Brush& brush = canvas.workspace().brush();
    if (std::ranges::none_of(brush.stamp,
                             [&](const Object& object) { return session.isEditable(object.prefab); })) {
        emit canvas.workspace().said(
            QString("The %1 layer is hidden or locked. Change that in the Layers panel.")
                .arg(session.prefab(brush.prefab()).layer));
        return nullptr;
    }
    return pressLeft(canvas, pointer);
}

void PaintingTool::paint(QPainter& painter, Canvas& canvas, const Pointer* pointer) {
    if (pointer) {
        canvas.paintGhost(painter, covering(canvas, {pointer->cell}));
        canvas.paintFrame(painter, canvas.grid().areaOf(pointer->cell), colors::accent);
    }
}

Objects PaintingTool::covering(const Canvas& canvas, const Cells& cells) {
    return canvas.workspace().brush().cover(canvas.grid(), cells, canvas.session().workingHeight(),
                                            seed(canvas));
}

void PaintingTool::paintRegion(Canvas& canvas, const QString& stepName, double size, Region region) {
    const auto edit = [region = std::move(region), brush = canvas.workspace().brush(),
                       height = canvas.session().workingHeight(), chance = seed(canvas),
                       replacing = canvas.replacing()](const Document& document, Transaction& transaction) {
        QString message;
        const Result<Cells> cells = region(document, message);
        if (!cells) {
            return capitalized(cells.error().cause) + '.';
        }
        levelweft::paint(transaction.level, document,
                         brush.cover(document.level().grid, *cells, height, chance), replacing);
        return message;
    };
    // Painting a cell costs several times what moving an object does.
    applyBulkEdit(canvas.workspace(), stepName, size * 4, edit);
}

} // namespace levelweft
