
#include "core/edit/regions.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/tools/tools.h"

#include <cmath>

namespace levelweft {
namespace {

/// A larger shape is previewed by its outline.
constexpr double mostPreviewedCells = 20'000;

class ShapeGesture : public Gesture {
public:
    ShapeGesture(const ToolContext& context, Shape shape, Cell start)
        : context_(context), shape_(shape), start_(start) {}

    void move(const Pointer& pointer) override {
        Cell span = pointer.cell - start_;
        if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            const int side = std::max(std::abs(span.u), std::abs(span.v));
            span = {span.u < 0 ? -side : side, span.v < 0 ? -side : side};
        }
        end_ = start_ + span;
        isFilled_ = !pointer.modifiers.testFlag(Qt::ControlModifier);
        context_.say(QString("%1 x %2").arg(std::abs(span.u) + 1).arg(std::abs(span.v) + 1));
    }

    Feedback feedback() const override {
        const Area area = context_.grid().areaOf(start_).united(context_.grid().areaOf(end_));
        const double cells = area.width() * area.height() / std::pow(context_.grid().cellSize, 2);
        Feedback shown{.frames = {{area}}};
        if (cells < mostPreviewedCells * mostPreviewedCells / 16) {
            const Result<Cells> covered =
                shapeCells(shape_, start_, end_, isFilled_ && cells < mostPreviewedCells);
            shown.ghosts = PaintingTool::covering(context_, covered.value_or(Cells()));
        }
        return shown;
    }

    void finish(const Pointer& /*pointer*/) override {
        const double size = (std::abs(end_.u - start_.u) + 1.0) * (std::abs(end_.v - start_.v) + 1.0);
        PaintingTool::paintRegion(
            context_, shape_ == Shape::Rectangle ? "Draw rectangle" : "Draw ellipse", size,
            [shape = shape_, start = start_, end = end_, filled = isFilled_](const Document&, QString&) {
                return shapeCells(shape, start, end, filled);
            });
    }

private:
    ToolContext context_;
    Shape shape_;
    Cell start_;
    Cell end_;
    bool isFilled_ = true;
};

class ShapeTool : public PaintingTool {
public:
    explicit ShapeTool(Shape shape) : shape_(shape) {}

private:
    std::unique_ptr<Gesture> pressLeft(const ToolContext& context, const Pointer& pointer) override {
        return std::make_unique<ShapeGesture>(context, shape_, pointer.cell);
    }

    Shape shape_;
};

} // namespace

std::shared_ptr<Tool> makeShapeTool(Shape shape) {
    return std::make_shared<ShapeTool>(shape);
}

void installShapeTool(Shell& shell) {
    const QString hint =
        "Drag from corner to corner. Shift makes the sides equal; Ctrl draws only the outline.";
    shell.addTool({.id = "tool.rectangle",
                   .text = "&Rectangle",
                   .menu = "Tools",
                   .icon = "rectangle",
                   .keys = {"P"},
                   .toolbar = 3},
                  hint, makeShapeTool(Shape::Rectangle));
    shell.addTool({.id = "tool.ellipse",
                   .text = "E&llipse",
                   .menu = "Tools",
                   .icon = "ellipse",
                   .keys = {"Shift+P"},
                   .toolbar = 3},
                  hint, makeShapeTool(Shape::Ellipse));
}

} // namespace levelweft
