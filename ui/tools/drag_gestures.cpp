#include "ui/tools/drag_gestures.h"

#include "core/edit/arranging.h"
#include "ui/session/bulk_edit.h"
#include "ui/tools/painting_tool.h"

#include <QLineF>
#include <QTransform>

#include <cmath>

namespace levelweft {
namespace {

/// A drag that applies a shift and a turn to the selection, each time from where it started.
class Drag : public Gesture {
public:
    struct Motion {
        QPointF shift;
        double degrees = 0;

        bool operator==(const Motion&) const = default;
    };

    Drag(const ToolContext& context, const QString& verb, QPointF pivot,
         std::function<Motion(const Pointer&)> motionAt)
        : context_(context), verb_(verb),
          transaction_(context.session(), selectionStepName(verb, context.session())),
          box_(boundsOf(context.session().level(), context.session().selection().ids())), pivot_(pivot),
          motionAt_(std::move(motionAt)) {}

    void move(const Pointer& pointer) override {
        if (const Motion motion = motionAt_(pointer); std::exchange(motion_, motion) != motion && isLive()) {
            transaction_.level = transaction_.start();
            transaction_.level.objects.change(transaction_.selection.ids(), change());
            transaction_.preview();
        }
    }

    void finish(const Pointer& /*pointer*/) override {
        if (isLive()) {
            transaction_.commit();
        } else if (motion_ != Motion() && transaction_.isOpen()) {
            changeSelection(context_.workspace, verb_, [apply = change()](const Document&) { return apply; });
        }
    }

    Feedback feedback() const override {
        if (isLive()) {
            return {};
        }
        const QTransform motion =
            QTransform::fromTranslate(-pivot_.x(), -pivot_.y()) * QTransform().rotate(-motion_.degrees) *
            QTransform::fromTranslate(pivot_.x() + motion_.shift.x(), pivot_.y() + motion_.shift.y());
        return {
            .lines = {motion.map(QPolygonF(QRectF(box_.left, box_.bottom, box_.width(), box_.height())))}};
    }

private:
    bool isLive() const { return transaction_.selection.count() <= mostLiveObjects; }

    ObjectChange change() const {
        return [grid = transaction_.level.grid, pivot = pivot_, motion = motion_](const Object& object) {
            return motion.degrees != 0 ? turned(object, grid, pivot, motion.degrees)
                                       : moved(object, grid, motion.shift);
        };
    }

    ToolContext context_;
    QString verb_;
    Transaction transaction_;
    Area box_;
    QPointF pivot_;
    std::function<Motion(const Pointer&)> motionAt_;
    Motion motion_;
};

class CellBox : public Gesture {
public:
    CellBox(const Grid& grid, Cell start, Feedback::Tone tone,
            std::function<void(const Area&, const Pointer&)> finish)
        : grid_(grid), start_(grid.areaOf(start)), tone_(tone), finish_(std::move(finish)) {}

    void move(const Pointer& pointer) override { area_ = start_.united(grid_.areaOf(pointer.cell)); }
    Feedback feedback() const override { return {.frames = {{area_, tone_}}}; }
    void finish(const Pointer& pointer) override { finish_(area_, pointer); }

private:
    Grid grid_;
    Area start_;
    Area area_;
    Feedback::Tone tone_;
    std::function<void(const Area&, const Pointer&)> finish_;
};

} // namespace

std::unique_ptr<Gesture> dragOverCells(const ToolContext& context, Cell start, Feedback::Tone tone,
                                       std::function<void(const Area&, const Pointer&)> finish) {
    return std::make_unique<CellBox>(context.grid(), start, tone, std::move(finish));
}

QPointF selectionShift(const Document& document) {
    DrawOrder& order = document.drawOrder();
    return order.shifts()[order.rankOf(document.level().objects[document.selection().ids().front()])];
}

std::unique_ptr<Gesture> dragToMove(const ToolContext& context, const Pointer& start) {
    return std::make_unique<Drag>(context, "Move", QPointF(), [context, start](const Pointer& pointer) {
        const Grid& grid = context.grid();
        if (isSnapped(context.workspace, pointer)) {
            return Drag::Motion{grid.centerOf(pointer.cell - start.cell)};
        }
        return Drag::Motion{roundedFreePoint(grid, pointer.point - start.point)};
    });
}

std::unique_ptr<Gesture> dragToTurn(const ToolContext& context, const Pointer& start, QPointF pivot) {
    const QPointF drawnPivot = pivot + selectionShift(context.session());
    return std::make_unique<Drag>(
        context, "Rotate", pivot, [context, start, drawnPivot](const Pointer& pointer) {
            const double step = isSnapped(context.workspace, pointer) ? 15 : 0.1;
            // QLineF takes y to point down, so its counterclockwise is clockwise on the working plane.
            const double degrees = wrappedDegrees(
                std::round(QLineF(drawnPivot, start.point).angleTo(QLineF(drawnPivot, pointer.point)) /
                           step) *
                step);
            context.say(QString::number(degrees) + QChar(0xb0));
            return Drag::Motion{{}, std::round(degrees * 10) / 10};
        });
}

} // namespace levelweft
