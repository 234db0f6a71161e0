#include "ui/session/tool.h"

namespace levelweft {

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
