#include "ui/features/terrain/sculpt_tool.h"

#include "core/base/words.h"

namespace levelweft {
namespace {

Feedback ringAt(const ToolContext& context, QPointF point, double samples) {
    return {.rings = {{point, samples * context.grid().cellSize}}};
}

class SculptGesture : public Gesture {
public:
    SculptGesture(const ToolContext& context, std::shared_ptr<SculptBench> bench)
        : context_(context), bench_(std::move(bench)) {
        // A brush that is held still keeps working.
        QObject::connect(&holding_, &QTimer::timeout, [this] {
            bench_->sculptor->dab(point_);
            show(RecipeRunner::Stage::Preview);
        });
    }
    SculptGesture(const SculptGesture&) = delete;
    SculptGesture& operator=(const SculptGesture&) = delete;

    ~SculptGesture() override {
        if (holding_.isActive()) {
            bench_->runner.cancel();
        }
    }

    void move(const Pointer& pointer) override {
        point_ = pointer.point;
        bench_->sculptor->moveTo(point_);
        show(RecipeRunner::Stage::Preview);
        holding_.start(120);
    }

    void finish(const Pointer& pointer) override {
        holding_.stop();
        bench_->sculptor->moveTo(pointer.point);
        show(RecipeRunner::Stage::Final);
    }

    Feedback feedback() const override { return ringAt(context_, point_, bench_->brush.radius); }

private:
    void show(RecipeRunner::Stage stage) {
        bench_->runner.run(context_.session(), "Sculpt the terrain", bench_->sculptor->request(), stage);
    }

    ToolContext context_;
    std::shared_ptr<SculptBench> bench_;
    QPointF point_;
    QTimer holding_;
};

} // namespace

std::unique_ptr<Gesture> SculptTool::press(const ToolContext& context, const Pointer& pointer) {
    // While the last stroke is still being generated, this one builds on it.
    if (!bench_->runner.isActive() || bench_->session != &context.session()) {
        Result<Sculptor> sculptor = Sculptor::of(context.session().committed());
        if (!sculptor) {
            context.say(capitalized(sculptor.error().cause) + '.');
            return nullptr;
        }
        bench_->sculptor = std::move(*sculptor);
        bench_->session = &context.session();
    }
    SculptBrush brush = bench_->brush;
    brush.kind = kind_;
    if (pointer.button == Qt::RightButton && (kind_ == SculptBrush::Raise || kind_ == SculptBrush::Lower)) {
        brush.kind = kind_ == SculptBrush::Raise ? SculptBrush::Lower : SculptBrush::Raise;
    }
    bench_->sculptor->press(brush, pointer.point);
    return std::make_unique<SculptGesture>(context, bench_);
}

Feedback SculptTool::feedback(const ToolContext& context, const Pointer* pointer) {
    return pointer ? ringAt(context, pointer->point, bench_->brush.radius) : Feedback();
}

} // namespace levelweft
