#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/edit/regions.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/tools/tools.h"

#include <cmath>

namespace levelweft {
namespace {

class FillTool : public PaintingTool {
    std::unique_ptr<Gesture> pressLeft(const ToolContext& context, const Pointer& pointer) override {
        const Session& session = context.session();
        const Level& level = session.level();
        const QString layer =
            context.replacing == Replacing::AnyLayer ? QString() : activeLayer(context).text();
        // On an open plane the fill ends at the level's own bounds or, outside them, at the edge of the view.
        const Area bounds = boundsOf(level);

        const auto cellsIn = [&](const Area& area) {
            return area.width() * area.height() / std::pow(level.grid.cellSize, 2);
        };
        const bool usesBounds = bounds.contains(pointer.point) && cellsIn(bounds) <= limits::objects;
        const Area limit = usesBounds ? bounds : context.visibleArea;
        paintRegion(context, "Fill", cellsIn(limit),
                    [=, start = pointer.cell, height = context.workingHeight()](const Document& document,
                                                                                QString& message) {
                        return fillRegion(document, start, layer, height, limit).map([&](FillRegion region) {
                            message = "Filled " + counted(std::ssize(region.cells), "cell") + '.';
                            if (region.isOpen) {
                                message += QString(" Nothing enclosed the area, so the fill stopped at ") +
                                           (usesBounds ? "the level's bounds." : "the edge of the view.");
                            }
                            return std::move(region.cells);
                        });
                    });
        return nullptr;
    }
};

} // namespace

std::shared_ptr<Tool> makeFillTool() {
    return std::make_shared<FillTool>();
}

void installFillTool(Shell& shell) {
    shell.addTool(
        {.id = "tool.fill", .text = "&Fill", .menu = "Tools", .icon = "fill", .keys = {"F"}, .toolbar = 3},
        "Click to fill the joined cells that hold the same thing.", makeFillTool());
}

} // namespace levelweft
