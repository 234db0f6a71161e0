#include "core/edit/references.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/tools/stroke.h"
#include "ui/tools/tools.h"

#include <unordered_map>
#include <unordered_set>

namespace levelweft {
namespace {

double dabHeight(const ToolContext& context, Cell cell) {
    return context.surfaceHeight
               ? *context.surfaceHeight
               : context.workspace.brush().heightIn(context.session(), cell, context.workingHeight());
}

class BrushStroke : public Stroke {
public:
    BrushStroke(const ToolContext& context, std::optional<Cell>& lastPainted)
        : Stroke(context, "Paint " + (context.workspace.brush().stamp.size() == 1
                                          ? context.workspace.brush().prefab().text()
                                          : "stamp")),
          brush_(PaintingTool::activeBrush(context)), seed_(PaintingTool::seed(context)),
          lastPainted_(lastPainted) {}

private:
    void apply(Level& level, const std::vector<QPointF>& points, const Pointer& pointer) override {
        const bool snapped = isSnapped(context().workspace, pointer);
        Objects placed;
        for (const QPointF point : points) {
            // Without snapping nothing is replaced, so each cell is painted only once per stroke.
            if (!snapped && !dabbed_.insert(level.grid.cellAt(point)).second) {
                continue;
            }
            // Where the dabs of a stamp overlap, the later one wins.
            const Objects objects = brush_.dab(context().session(), point, heightAt(point), snapped, seed_);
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
        paint(level, context().session(), placed, snapped ? context().replacing : Replacing::Nothing);
        lastPainted_ = pointer.cell;
    }

    /// A cell keeps the height that the stroke found there, even if the stroke then replaces its floor tile.
    double heightAt(QPointF point) {
        const Cell cell = context().grid().cellAt(point);
        const auto [entry, isNew] = heights_.try_emplace(cell);
        if (isNew) {
            entry->second = dabHeight(context(), cell);
        }
        return entry->second;
    }

    Brush brush_;
    std::uint64_t seed_;
    std::optional<Cell>& lastPainted_;
    std::unordered_set<Cell> dabbed_;
    std::unordered_map<Cell, double> heights_;
};

class BrushTool : public PaintingTool {
public:
    explicit BrushTool(Workspace& workspace) {
        QObject::connect(&workspace, &Workspace::currentChanged, &receiver_,
                         [this] { lastPainted_.reset(); });
    }

private:
    Feedback hover(const ToolContext& context, const Pointer& pointer) override {
        if (drawsLine(pointer)) {
            return {covering(context, lineCells(*lastPainted_, pointer.cell))};
        }
        const bool snapped = isSnapped(context.workspace, pointer);
        Feedback shown{activeBrush(context).dab(context.session(), pointer.point,
                                                dabHeight(context, pointer.cell), snapped, seed(context))};
        if (snapped) {
            shown.frames = {{context.grid().areaOf(pointer.cell)}};
        }
        return shown;
    }

    bool drawsLine(const Pointer& pointer) const {
        return lastPainted_ && pointer.modifiers.testFlag(Qt::ShiftModifier);
    }

    std::unique_ptr<Gesture> pressLeft(const ToolContext& context, const Pointer& pointer) override {
        if (!drawsLine(pointer)) {
            return std::make_unique<BrushStroke>(context, lastPainted_);
        }
        Cells line = lineCells(*std::exchange(lastPainted_, pointer.cell), pointer.cell);
        paintRegion(context, "Draw line", static_cast<double>(line.size()),
                    [line](const Document&, QString&) { return Result<Cells>(line); });
        return nullptr;
    }

    std::optional<Cell> lastPainted_;
    QObject receiver_;
};

void changeBrush(Workspace& workspace, bool Brush::* setting, bool on) {
    Brush brush = workspace.brush();
    brush.*setting = on;
    workspace.setBrush(brush);
}

/// Drops the stamp's references to other objects when the current level changes, so that they cannot point at
/// unrelated objects of the new level.
void carryStampOver(Workspace& workspace) {
    Brush brush = workspace.brush();
    if (const Session* session = workspace.current();
        session && dropForeignReferences(brush.stamp, session->level().objects, session->palette()) > 0) {
        workspace.setBrush(brush);
    }
}

} // namespace

std::shared_ptr<Tool> makeBrushTool(Workspace& workspace) {
    return std::make_shared<BrushTool>(workspace);
}

void installBrushTool(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &shell,
                     [&shell] { carryStampOver(shell.workspace()); });
    QAction* brush = shell.addTool(
        {.id = "tool.brush", .text = "&Brush", .menu = "Tools", .icon = "brush", .keys = {"B"}, .toolbar = 3},
        "Drag to paint. Shift-click draws a line. Right-click picks an object; right-drag captures a stamp.",
        makeBrushTool(shell.workspace()));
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
