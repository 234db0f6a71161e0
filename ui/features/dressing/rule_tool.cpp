#include "ui/features/dressing/rule_tool.h"

#include "core/base/words.h"
#include "core/edit/dressing/overrides.h"
#include "ui/features/dressing/dressing_edits.h"
#include "ui/features/dressing/rule_controls.h"
#include "ui/shell/shell.h"
#include "ui/tools/drag_gestures.h"

#include <QTimer>

namespace levelweft {
namespace {

std::unique_ptr<Gesture> dragToRelease(const ToolContext& context, Cell start) {
    return dragOverCells(
        context, start, Feedback::Tone::Warning, [context](const Area& area, const Pointer&) {
            std::size_t count = 0;
            context.session().edit("Hand overrides back",
                                   [&](Level& level) { count = releaseOverrides(level, area); });
            context.say("Handed " + counted(static_cast<qint64>(count), "override") + " back to the rules.");
        });
}

class RuleTool : public Tool {
public:
    explicit RuleTool(Shell& shell) : shell_(shell) {}

    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        if (pointer.button == Qt::RightButton) {
            return dragToRelease(context, pointer.cell);
        }
        if (const std::optional<PointedArt> art = pointedArt(context.session(), pointer.point)) {
            // Queued, so that the view has seen the end of the press before a dialog opens.
            QTimer::singleShot(
                0, &shell_,
                [&shell = shell_, layer = art->layer, rule = art->origin.value_or(ArtOrigin()).rule] {
                    editRules(shell, layer, rule);
                });
        }
        return nullptr;
    }

    /// Frames the cell that the rule matched, and marks the overrides in view.
    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        const Session& session = context.session();
        Feedback shown;
        if (session.index().countNear(context.visibleArea) < 5 * SpatialIndex::crowdedCount) {
            for (const Vec3 spot : overriddenSpots(session, context.visibleArea)) {
                shown.frames.push_back(
                    {Area::around(context.grid().pointOf(spot), context.grid().cellSize / 2),
                     Feedback::Tone::Warning});
            }
        }
        if (const auto art = pointer ? pointedArt(session, pointer->point) : std::nullopt;
            art && art->origin) {
            shown.frames.push_back({art->origin->cell});
        }
        return shown;
    }

private:
    Shell& shell_;
};

} // namespace

QString describe(const PointedArt& art, const RuleSets& sets) {
    const auto set = std::ranges::find(sets, art.layer, &RuleSet::layer);
    if (set != sets.end() && art.origin && art.origin->rule < std::ssize(set->rules)) {
        return art.layer + ": " + ruleTitle(*set, art.origin->rule);
    }
    return art.layer + (art.isOverride ? ": overridden by hand" : ": out of date");
}

void addRuleTool(Shell& shell) {
    const auto tool = std::make_shared<RuleTool>(shell);
    shell.addTool(
        {.id = "tool.rule",
         .text = "Find a Tile's &Rule",
         .menu = "Tools",
         .section = 20,
         .icon = "search",
         .keys = {"Shift+F4"}},
        "Point at art to see its rule, and click to edit that. Right-drag hands overrides back to the rules.",
        tool);
    QObject::connect(
        &shell.canvasKit(), &CanvasKit::pointed, &shell, [&shell, own = tool.get()](const Pointer& pointer) {
            const Session* session = shell.canvasKit().tool() == own ? shell.workspace().current() : nullptr;
            if (const auto art = session ? pointedArt(*session, pointer.point) : std::nullopt) {
                shell.say(describe(*art, ruleSetsOf(session->palette()).value_or(RuleSets())));
            }
        });
}

} // namespace levelweft
