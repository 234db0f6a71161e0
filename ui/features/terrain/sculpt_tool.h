#pragma once

#include "core/generate/terrain/sculpt/sculptor.h"
#include "ui/session/recipe_runner.h"
#include "ui/session/tool.h"

namespace levelweft {

/// The state that the sculpting tools share: the brush, and the strokes that are still being generated.
struct SharedSculptState {
    SculptBrush brush;
    RecipeRunner runner;
    std::optional<Sculptor> sculptor;
    QPointer<Session> session;
};

/// Sculpts or paints with the left button. The right button does the opposite, where there is one.
class SculptTool : public Tool {
public:
    /// `subject` gives the name of the layer or the plant that a painting kind paints.
    SculptTool(std::shared_ptr<SharedSculptState> shared, SculptBrush::Kind kind,
               std::function<QString()> subject = {})
        : shared_(std::move(shared)), kind_(kind), subject_(std::move(subject)) {}

    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override;
    Feedback feedback(const ToolContext& context, const Pointer* pointer) override;

private:
    std::shared_ptr<SharedSculptState> shared_;
    SculptBrush::Kind kind_;
    std::function<QString()> subject_;
};

} // namespace levelweft
