#include "core/base/words.h"
#include "ui/features/recipes/recipes_panel.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {
namespace {

Area siteOf(const RecipeState& state) {
    return areaOf(ownGridOf(state).site(), state.grid);
}

/// The topmost visible recipe whose site contains `point`; null if there is none.
const RecipeState* recipeAt(const Level& level, QPointF point) {
    const auto found = std::find_if(level.recipes.rbegin(), level.recipes.rend(), [&](const auto& state) {
        return !state->isHidden && siteOf(*state).contains(point);
    });
    return found == level.recipes.rend() ? nullptr : found->get();
}

class RecipeDrag : public Gesture {
public:
    RecipeDrag(const ToolContext& context, RecipeRunner& runner, const RecipeState& state, Cell from)
        : context_(context), runner_(runner), request_(RecipeRequest::from(state)),
          site_(ownGridOf(state).site()), start_(state.place.at), from_(from) {
        request_.keepsPlan = true;
    }
    RecipeDrag(const RecipeDrag&) = delete;
    RecipeDrag& operator=(const RecipeDrag&) = delete;

    ~RecipeDrag() override {
        if (!isPlaced_) {
            runner_.cancel();
        }
    }

    void move(const Pointer& pointer) override {
        if (const Cell at = start_ + pointer.cell - from_; std::exchange(request_.place.at, at) != at) {
            show(RecipeRunner::Stage::Preview);
        }
    }

    void finish(const Pointer& pointer) override {
        request_.place.at = start_ + pointer.cell - from_;
        isPlaced_ = request_.place.at != start_;
        if (isPlaced_) {
            show(RecipeRunner::Stage::Final);
        }
    }

    Feedback feedback() const override {
        const Cell shift = request_.place.at - start_;
        return {.frames = {{areaOf(site_.translated(shift.u, shift.v), context_.grid())}}};
    }

private:
    void show(RecipeRunner::Stage stage) {
        runner_.run(context_.session(), "Move " + request_.name, request_, stage);
    }

    ToolContext context_;
    RecipeRunner& runner_;
    RecipeRequest request_;
    QRect site_;
    Cell start_;
    Cell from_;
    bool isPlaced_ = false;
};

class MoveRecipeTool : public Tool {
public:
    explicit MoveRecipeTool(std::function<void(const QString&)> picked) : picked_(std::move(picked)) {}

    RecipeRunner runner;

private:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        const RecipeState* state = recipeAt(context.session().committed(), pointer.point);
        if (!state || pointer.button != Qt::LeftButton || runner.isActive()) {
            return nullptr;
        }
        picked_(state->name);
        return std::make_unique<RecipeDrag>(context, runner, *state, pointer.cell);
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        const RecipeState* state = pointer ? recipeAt(context.session().level(), pointer->point) : nullptr;
        return state ? Feedback{.frames = {{siteOf(*state)}}} : Feedback();
    }

    std::function<void(const QString&)> picked_;
};

/// Shows which part of the level the panel's settings are about.
void outlineChosen(Shell& shell, QPainter& painter, const Canvas& canvas) {
    const RecipesPanel& panel = RecipesPanel::of(shell);
    const Level& level = canvas.session().level();
    const RecipeState* state = panel.chosen() ? recipeNamed(level.recipes, panel.chosen()->name) : nullptr;
    if (!state || !panel.isVisible() || (level.recipes.size() == 1 && !state->isAdded) ||
        siteOf(*state).isEmpty()) {
        return;
    }
    const QRectF box = canvas.view().toPixels(siteOf(*state));
    painter.setPen(QPen(QColor(colors::accent), 1.5, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box & QRectF(canvas.rect()).adjusted(-4, -4, 4, 4));
    const QSizeF size = painter.fontMetrics().size(0, state->name) + QSize(10, 2);
    const QRectF tag(box.topLeft() - QPointF(0, size.height()), size);
    painter.fillRect(tag, QColor(colors::accent));
    painter.setPen(Qt::white);
    painter.drawText(tag, Qt::AlignCenter, state->name);
}

} // namespace

void installMoveRecipeTool(Shell& shell) {
    const auto tool = std::make_shared<MoveRecipeTool>(
        [&shell](const QString& name) { RecipesPanel::of(shell).choose(name); });
    QObject::connect(&tool->runner, &RecipeRunner::failed, &shell, [&shell](const Error& error) {
        shell.say(error.isCancellation ? QString() : capitalized(error.text()) + '.');
    });
    shell.addTool({.id = "tool.moveRecipe",
                   .text = "Mo&ve Recipe",
                   .menu = "Tools",
                   .section = 20,
                   .icon = "move",
                   .keys = {"Shift+M"},
                   .toolbar = 3},
                  "Drag a maze, a terrain or a sketch to another place. Your edits in it go along.", tool);
    shell.canvasKit().addOverlay(
        {9, [&shell](QPainter& painter, const Canvas& canvas) { outlineChosen(shell, painter, canvas); }});
}

} // namespace levelweft
