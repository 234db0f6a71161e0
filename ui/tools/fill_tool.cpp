#include "core/base/words.h"
#include "core/edit/regions.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"

namespace levelweft {
namespace {

class FillTool : public PaintingTool {
    std::unique_ptr<Gesture> pressLeft(Canvas& canvas, const Pointer& pointer) override {
        const Session& session = canvas.session();
        const Level& level = session.level();
        const QString layer = canvas.replacing() == Replacing::AnyLayer
                                  ? QString()
                                  : session.prefab(canvas.workspace().brush().prefab()).layer;
        // On an open plane the fill ends at the level's own bounds or, outside them, at the edge of the view.
        const Area bounds = boundsOf(level);
        const bool isInside = bounds.contains(pointer.point);
        auto region = fillRegion(session, pointer.cell, layer, session.workingHeight(),
                                 isInside ? bounds : canvas.visibleArea());
        if (!region && isInside) {
            region = fillRegion(session, pointer.cell, layer, session.workingHeight(), canvas.visibleArea());
        }
        if (!region) {
            emit canvas.workspace().said(capitalized(region.error().cause) + '.');
            return nullptr;
        }
        paintCells(canvas, "Fill", region->cells);
        const QString limit =
            isInside ? " Nothing enclosed the area, so the fill stopped at the level's bounds."
                     : " Nothing enclosed the area, so the fill stopped at the edge of the view.";
        emit canvas.workspace().said("Filled " + counted(std::ssize(region->cells), "cell") + '.' +
                                     (region->isOpen ? limit : ""));
        return nullptr;
    }
};

void install(Shell& shell) {
    shell.addTool(
        {.id = "tool.fill", .text = "&Fill", .menu = "Tools", .icon = "fill", .keys = {"F"}, .toolbar = 3},
        "Click to fill the joined cells that hold the same thing.", std::make_shared<FillTool>());
}

const Registration<Feature> registration([] { return Feature{32, install}; });

} // namespace
} // namespace levelweft
