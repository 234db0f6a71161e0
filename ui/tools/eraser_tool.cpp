#include "ui/shell/shell.h"
#include "ui/tools/stroke.h"
#include "ui/widgets/theme.h"

#include <unordered_set>

namespace levelweft {
namespace {

/// Takes one layer at a time: that of the first object it meets, so that rubbing out a wall spares the floor.
class EraserStroke : public Stroke {
public:
    explicit EraserStroke(Canvas& canvas) : Stroke(canvas, "Erase") {}

private:
    void apply(Level& level, const std::vector<QPointF>& points, const Pointer& pointer) override {
        const Session& session = canvas().session();
        const bool everyLayer =
            pointer.modifiers.testFlag(Qt::ShiftModifier) || canvas().replacing() == Replacing::AnyLayer;
        for (const QPointF point : points) {
            const std::optional<ObjectId> top = topObjectAt(session, point);
            if (top && layer_.isEmpty()) {
                layer_ = session.prefab(session.level().objects[*top].prefab).layer;
            }
            const Cell cell = level.grid.cellAt(point);
            const bool isFirstVisit = visited_.insert(cell).second;
            if (everyLayer) {
                removeObjects(level, session.editable(session.index().inCell(cell)));
            }
            const Prefab* prefab = top ? &session.prefab(session.level().objects[*top].prefab) : nullptr;
            if (prefab && (everyLayer || prefab->layer == layer_) &&
                (isFirstVisit || prefab->role == Role::Barrier)) {
                level.objects.remove(*top);
            }
        }
    }

    QString layer_;
    std::unordered_set<Cell> visited_;
};

class EraseBox : public Gesture {
public:
    EraseBox(Canvas& canvas, Cell start) : canvas_(canvas), start_(canvas.grid().areaOf(start)) {}

    void move(const Pointer& pointer) override { area_ = start_.united(canvas_.grid().areaOf(pointer.cell)); }
    void paint(QPainter& painter) override { canvas_.paintFrame(painter, area_, colors::error); }
    void finish(const Pointer& /*pointer*/) override {
        Session& session = canvas_.session();
        session.edit("Erase area", [&](Level& level) {
            removeObjects(level, session.editable(session.index().within(area_)));
        });
    }

private:
    Canvas& canvas_;
    Area start_;
    Area area_;
};

class EraserTool : public Tool {
    std::unique_ptr<Gesture> press(Canvas& canvas, const Pointer& pointer) override {
        if (pointer.button == Qt::RightButton) {
            return std::make_unique<EraseBox>(canvas, pointer.cell);
        }
        return std::make_unique<EraserStroke>(canvas);
    }

    void paint(QPainter& painter, Canvas& canvas, const Pointer* pointer) override {
        if (pointer) {
            canvas.paintFrame(painter, canvas.grid().areaOf(pointer->cell), colors::error);
        }
    }
};

} // namespace

void installEraserTool(Shell& shell) {
    shell.addTool({.id = "tool.eraser",
                   .text = "&Eraser",
                   .menu = "Tools",
                   .icon = "eraser",
                   .keys = {"E"},
                   .toolbar = 3},
                  "Drag to erase the top layer; with Shift, every layer. Right-drag erases a rectangle.",
                  std::make_shared<EraserTool>());
}

} // namespace levelweft
