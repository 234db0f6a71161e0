#include "ui/features/terrain/sculpt_tool.h"

#include "core/base/words.h"
#include "ui/canvas/canvas.h"

#include <QPainter>

namespace levelweft {
namespace {

void paintRing(QPainter& painter, const Canvas& canvas, QPointF point, double samples) {
    const double radius = samples * canvas.grid().cellSize * canvas.view().pixelsPerUnit;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 120), 3.5), QPen(Qt::white, 1.5)}) {
        painter.setPen(pen);
        painter.drawEllipse(canvas.view().toPixels(point), radius, radius);
    }
}

class SculptGesture : public Gesture {
public:
    SculptGesture(Canvas& canvas, std::shared_ptr<SculptBench> bench)
        : canvas_(canvas), bench_(std::move(bench)) {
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

    void paint(QPainter& painter) override { paintRing(painter, canvas_, point_, bench_->brush.radius); }

private:
    void show(RecipeRunner::Stage stage) {
        bench_->runner.run(canvas_.session(), "Sculpt the terrain", bench_->sculptor->request(), stage);
    }

    Canvas& canvas_;
    std::shared_ptr<SculptBench> bench_;
    QPointF point_;
    QTimer holding_;
};

} // namespace

std::unique_ptr<Gesture> SculptTool::press(Canvas& canvas, const Pointer& pointer) {
    // While the last stroke is still being generated, this one builds on it.
    if (!bench_->runner.isActive() || bench_->session != &canvas.session()) {
        Result<Sculptor> sculptor = Sculptor::of(canvas.session().committed());
        if (!sculptor) {
            emit canvas.workspace().said(capitalized(sculptor.error().cause) + '.');
            return nullptr;
        }
        bench_->sculptor = std::move(*sculptor);
        bench_->session = &canvas.session();
    }
    SculptBrush brush = bench_->brush;
    brush.kind = kind_;
    if (pointer.button == Qt::RightButton && (kind_ == SculptBrush::Raise || kind_ == SculptBrush::Lower)) {
        brush.kind = kind_ == SculptBrush::Raise ? SculptBrush::Lower : SculptBrush::Raise;
    }
    bench_->sculptor->press(brush, pointer.point);
    return std::make_unique<SculptGesture>(canvas, bench_);
}

void SculptTool::paint(QPainter& painter, Canvas& canvas, const Pointer* pointer) {
    if (pointer) {
        paintRing(painter, canvas, pointer->point, bench_->brush.radius);
    }
}

} // namespace levelweft
