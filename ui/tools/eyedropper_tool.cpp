#include "ui/tools/tools.h"

namespace levelweft {
namespace {

class Eyedropper : public Tool {
public:
    explicit Eyedropper(std::function<void(const Prefab&)> picked) : picked_(std::move(picked)) {}

    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        const Session& session = context.session();
        if (const std::optional<ObjectId> top = context.objectBodyAt(pointer.point)) {
            const Prefab& prefab = session.prefab(session.level().objects[*top].prefab);
            context.workspace.choosePrefabs({prefab.name});
            picked_(prefab);
        }
        return nullptr;
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        return pointer ? Feedback{.frames = {{context.grid().areaOf(pointer->cell)}}} : Feedback();
    }

    Aim aim() const override { return Aim::AtObjects; }

private:
    std::function<void(const Prefab&)> picked_;
};

} // namespace

std::shared_ptr<Tool> makeEyedropper(std::function<void(const Prefab&)> picked) {
    return std::make_shared<Eyedropper>(std::move(picked));
}

} // namespace levelweft
