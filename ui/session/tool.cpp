#include "ui/session/tool.h"

#include "core/edit/picking.h"

namespace levelweft {

std::optional<ObjectId> ToolContext::objectAt(QPointF point) const {
    return pickUnderPointer ? objectBodyAt(point) : levelweft::objectAt(session(), point, pixelSize);
}

std::optional<ObjectId> ToolContext::objectBodyAt(QPointF point) const {
    if (!pickUnderPointer) {
        return pickedObjectAt(session(), point);
    }
    const std::optional<ObjectId> seen = pickUnderPointer();
    const bool isThere =
        seen && *seen < session().level().objects.slotCount() && session().level().objects[*seen].exists();
    return isThere && !session().editable({*seen}).empty() ? seen : std::nullopt;
}

void ToolDriver::press(Tool& tool, const ToolContext& context, const Pointer& pointer) {
    if (gesture_) {
        cancel();
    } else if (pointer.button == Qt::LeftButton || pointer.button == Qt::RightButton) {
        button_ = pointer.button;
        gesture_ = tool.press(context, pointer);
        move(pointer);
    }
}

void ToolDriver::move(Pointer pointer) {
    if (gesture_) {
        pointer.button = button_;
        gesture_->move(pointer);
    }
}

void ToolDriver::release(const Pointer& pointer) {
    if (gesture_ && pointer.button == button_) {
        const std::unique_ptr<Gesture> ending = std::move(gesture_);
        ending->move(pointer);
        ending->finish(pointer);
    }
}

} // namespace levelweft
