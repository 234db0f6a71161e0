#include "ui/features/properties/pick_tool.h"

#include "core/edit/picking.h"
#include "ui/tools/reshape_handles.h"

namespace levelweft {
namespace {

class PickTool : public Tool {
public:
    PickTool(CanvasKit& kit, bool needsObject, std::function<void(const Picked&)> take)
        : kit_(kit), needsObject_(needsObject), take_(std::move(take)) {
        const auto giveUp = [this] { end(); };
        QObject::connect(&kit.workspace(), &Workspace::selectionChanged, &receiver_, giveUp);
        QObject::connect(&kit.workspace(), &Workspace::currentChanged, &receiver_, giveUp);
    }

    /// Remembers the tool to restore. A pick that replaces another pick restores what that one would have.
    void setPreviousTool(const std::shared_ptr<Tool>& tool) {
        const auto* earlier = dynamic_cast<const PickTool*>(tool.get());
        previousTool_ = earlier ? earlier->previousTool_ : tool;
    }

private:
    Picked pickedAt(const ToolContext& context, const Pointer& pointer) const {
        return {outlinePointAt(context, pointer, false),
                needsObject_ ? objectAt(context.session(), pointer.point, context.pixelSize) : std::nullopt};
    }

    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        const Picked picked = pickedAt(context, pointer);
        if (pointer.button == Qt::LeftButton && needsObject_ && !picked.object) {
            context.say("There is no object there. Click one, or right-click to give up.");
            return nullptr;
        }
        context.say({});
        if (pointer.button == Qt::LeftButton && !hasEnded_) {
            take_(picked);
        }
        end();
        return nullptr;
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        const Level& level = context.session().level();
        const ObjectIds& selected = context.session().selection().ids();
        if (!pointer || selected.empty()) {
            return {};
        }
        const Picked picked = pickedAt(context, *pointer);
        const QPointF from = level.grid.pointOf(level.objects[selected.front()].position);
        Feedback shown{.lines = {QPolygonF({from, needsObject_ ? pointer->point : picked.point})}};
        if (picked.object) {
            const Object& target = level.objects[*picked.object];
            shown.frames = {{shifted(level.grid.footprint(target), drawnShiftOf(context.session(), target))}};
        } else if (!needsObject_) {
            shown.handles = {picked.point};
        }
        return shown;
    }

    /// Restoring the previous tool destroys this one, so it is queued until this tool is no longer being
    /// called.
    void end() {
        if (!std::exchange(hasEnded_, true)) {
            QMetaObject::invokeMethod(
                &kit_,
                [&kit = kit_, self = static_cast<const Tool*>(this), previousTool = previousTool_] {
                    if (kit.tool() == self) {
                        kit.setTool(previousTool);
                    }
                },
                Qt::QueuedConnection);
        }
    }

    CanvasKit& kit_;
    bool needsObject_;
    std::function<void(const Picked&)> take_;
    std::shared_ptr<Tool> previousTool_;
    bool hasEnded_ = false;
    QObject receiver_;
};

} // namespace

void pickOnce(CanvasKit& kit, bool needsObject, const std::function<void(const Picked&)>& take) {
    const auto tool = std::make_shared<PickTool>(kit, needsObject, take);
    tool->setPreviousTool(kit.setTool(tool));
    emit kit.workspace().statusMessage(
        QString("Click the %1. A right click gives up.").arg(needsObject ? "object to refer to" : "point"));
}

} // namespace levelweft
