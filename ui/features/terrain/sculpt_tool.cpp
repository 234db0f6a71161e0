#include "ui/features/terrain/sculpt_tool.h"

#include "core/base/words.h"
#include "core/generate/terrain/terrain_recipe.h"

namespace levelweft {
namespace {

Feedback ringAt(const ToolContext& context, QPointF point, double samples) {
    return {.rings = {{point, samples * context.grid().cellSize}}};
}

SculptBrush::Kind kindFor(SculptBrush::Kind kind, const Pointer& pointer) {
    if (kind == SculptBrush::GrowPlant && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        return SculptBrush::ErasePlant;
    }
    static const std::map<SculptBrush::Kind, SculptBrush::Kind> opposites = {
        {SculptBrush::Raise, SculptBrush::Lower},
        {SculptBrush::Lower, SculptBrush::Raise},
        {SculptBrush::PaintLayer, SculptBrush::EraseLayers},
        {SculptBrush::GrowPlant, SculptBrush::KeepPlantOut}};
    return pointer.button == Qt::RightButton && opposites.contains(kind) ? opposites.at(kind) : kind;
}

class SculptGesture : public Gesture {
public:
    SculptGesture(const ToolContext& context, std::shared_ptr<SharedSculptState> shared, QString stepName)
        : context_(context), shared_(std::move(shared)), stepName_(std::move(stepName)) {
        // A brush that is held still keeps working.
        QObject::connect(&holding_, &QTimer::timeout, [this] {
            shared_->sculptor->dab(point_);
            show(RecipeRunner::Stage::Preview);
        });
    }
    SculptGesture(const SculptGesture&) = delete;
    SculptGesture& operator=(const SculptGesture&) = delete;

    ~SculptGesture() override {
        if (holding_.isActive()) {
            shared_->runner.cancel();
        }
    }

    void move(const Pointer& pointer) override {
        point_ = pointer.point;
        shared_->sculptor->moveTo(point_);
        show(RecipeRunner::Stage::Preview);
        holding_.start(120);
    }

    void finish(const Pointer& pointer) override {
        holding_.stop();
        shared_->sculptor->moveTo(pointer.point);
        show(RecipeRunner::Stage::Final);
    }

    Feedback feedback() const override { return ringAt(context_, point_, shared_->brush.radius); }

private:
    void show(RecipeRunner::Stage stage) {
        const RecipeRequest request = shared_->sculptor->request();
        shared_->runner.run(
            context_.session(), stepName_,
            stage == RecipeRunner::Stage::Final ? request : draftOf(request, context_.session().committed()),
            stage);
    }

    ToolContext context_;
    std::shared_ptr<SharedSculptState> shared_;
    QString stepName_;
    QPointF point_;
    QTimer holding_;
};

} // namespace

std::unique_ptr<Gesture> SculptTool::press(const ToolContext& context, const Pointer& pointer) {
    // While the last stroke is still being generated, this one builds on it.
    if (!shared_->runner.isActive() || shared_->session != &context.session()) {
        Result<Sculptor> sculptor = Sculptor::of(context.session().committed());
        if (!sculptor) {
            context.say(capitalized(sculptor.error().cause) + '.');
            return nullptr;
        }
        shared_->sculptor = std::move(*sculptor);
        shared_->session = &context.session();
    }
    SculptBrush brush = shared_->brush;
    brush.kind = kindFor(kind_, pointer);
    brush.subject = subject_ ? subject_() : QString();
    shared_->sculptor->press(brush, pointer.point);
    return std::make_unique<SculptGesture>(context, shared_,
                                           subject_ ? "Paint " + brush.subject : "Sculpt the terrain");
}

Feedback SculptTool::feedback(const ToolContext& context, const Pointer* pointer) {
    return pointer ? ringAt(context, pointer->point, shared_->brush.radius) : Feedback();
}

} // namespace levelweft
