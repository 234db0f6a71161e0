#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/tools/stroke.h"
#include "ui/widgets/theme.h"

#include <unordered_set>

namespace levelweft {
namespace {

Objects dabAt(const Canvas& canvas, QPointF point, bool snapped, std::uint64_t seed) {
    return canvas.workspace().brush().dab(canvas.session(), point, canvas.session().workingHeight(), snapped,
                                          seed);
}

class BrushStroke : public Stroke {
public:
    BrushStroke(Canvas& canvas, std::optional<Cell>& lastPainted)
        : Stroke(canvas, "Paint " + (canvas.workspace().brush().stamp.size() == 1
                                         ? canvas.workspace().brush().prefab().text()
                                         : "stamp")),
          seed_(PaintingTool::seed(canvas)), lastPainted_(lastPainted) {}

private:
    void apply(Level& level, const std::vector<QPointF>& points, const Pointer& pointer) override {
        const bool snapped = isSnapped(canvas().workspace(), pointer);
        Objects placed;
        for (const QPointF point : points) {
            // Off the grid nothing is replaced, so each cell gets one dab in a stroke.
            if (!snapped && !dabbed_.insert(level.grid.cellAt(point)).second) {
                continue;
            }
            // Where the dabs of a stamp overlap, the later one wins.
            const Objects objects = dabAt(canvas(), point, snapped, seed_);
            if (snapped && objects.size() > 1) {
                Cells covered;
                for (const Object& object : objects) {
                    covered.push_back(level.grid.cellOf(object.position));
                }
                sortCells(covered);
                std::erase_if(placed, [&](const Object& object) {
                    return holds(covered, level.grid.cellOf(object.position));
                });
            }
            placed.insert(placed.end(), objects.begin(), objects.end());
        }
        levelweft::paint(level, canvas().session(), placed,
                         snapped ? canvas().replacing() : Replacing::Nothing);
        lastPainted_ = pointer.cell;
    }

    std::uint64_t seed_;
    std::optional<Cell>& lastPainted_;
    std::unordered_set<Cell> dabbed_;
};

class BrushTool : public PaintingTool {
public:
    void forgetLastCell() { lastPainted_.reset(); }

    void paint(QPainter& painter, Canvas& canvas, const Pointer* pointer) override {
        if (pointer && drawsLine(*pointer)) {
            canvas.paintGhost(painter, covering(canvas, lineCells(*lastPainted_, pointer->cell)));
        } else if (pointer) {
            const bool snapped = isSnapped(canvas.workspace(), *pointer);
            canvas.paintGhost(painter, dabAt(canvas, pointer->point, snapped, seed(canvas)));
            if (snapped) {
                canvas.paintFrame(painter, canvas.grid().areaOf(pointer->cell), colors::accent);
            }
        }
    }

private:
    bool drawsLine(const Pointer& pointer) const {
        return lastPainted_ && pointer.modifiers.testFlag(Qt::ShiftModifier);
    }

    std::unique_ptr<Gesture> pressLeft(Canvas& canvas, const Pointer& pointer) override {
        if (!drawsLine(pointer)) {
            return std::make_unique<BrushStroke>(canvas, lastPainted_);
        }
        Cells line = lineCells(*std::exchange(lastPainted_, pointer.cell), pointer.cell);
        paintRegion(canvas, "Draw line", static_cast<double>(line.size()),
                    [line](const Document&, QString&) { return Result<Cells>(line); });
        return nullptr;
    }

    std::optional<Cell> lastPainted_;
};

void changeBrush(Workspace& workspace, bool Brush::* setting, bool on) {
    Brush brush = workspace.brush();
    brush.*setting = on;
    workspace.setBrush(brush);
}

} // namespace

void installBrushTool(Shell& shell) {
    const auto tool = std::make_shared<BrushTool>();
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &shell,
                     [tool] { tool->forgetLastCell(); });
    QAction* brush = shell.addTool(
        {.id = "tool.brush", .text = "&Brush", .menu = "Tools", .icon = "brush", .keys = {"B"}, .toolbar = 3},
        "Drag to paint. Shift-click draws a line. Right-click picks an object; right-drag captures a stamp.",
        tool);
    brush->setChecked(true);
    shell.addCommand({.id = "tool.random",
                      .text = "Ran&dom Mode",
                      .menu = "Tools",
                      .section = 30,
                      .icon = "random",
                      .keys = {"D"},
                      .toolbar = 4,
                      .checkable = true,
                      .run = [&shell] {
                          const bool on = !shell.workspace().brush().isRandom;
                          changeBrush(shell.workspace(), &Brush::isRandom, on);
                          shell.say(on ? "Each cell gets one of the brush's objects by chance. Ctrl-click in "
                                         "the palette to choose several."
                                       : "");
                      }});
    shell.addToggle({.id = "tool.snap",
                     .text = "Snap to &Grid",
                     .menu = "Tools",
                     .section = 30,
                     .icon = "snap",
                     .keys = {"Ctrl+Shift+G"},
                     .toolbar = 4},
                    true, [&shell](bool on) { changeBrush(shell.workspace(), &Brush::snaps, on); });
    shell.addWelcomeTile({20, "Paint", "Paint a platformer from the side, with tiles or as a pixel map.",
                          "brush", [&shell, brush] {
                              shell.workspace().addLevel({.grid = {Plane::XY}});
                              shell.workspace().choosePrefabs({Name("Ground")});
                              shell.showPanel("palette");
                              brush->trigger();
                          }});
}

} // namespace levelweft
