#include "core/edit/arranging.h"
#include "core/edit/regions.h"
#include "ui/shell/shell.h"
#include "ui/tools/drag_gestures.h"
#include "ui/widgets/theme.h"

#include <QLineF>
#include <QPainter>

namespace levelweft {
namespace {

constexpr double handleRadius = 6;
/// A press and release closer than this, in pixels, is a click.
constexpr double clickSlack = 4;

/// Shift adds to the selection and Ctrl takes from it; otherwise `ids` replace it.
void choose(Session& session, const ObjectIds& ids, Qt::KeyboardModifiers modifiers) {
    const Selection& now = session.selection();
    session.select(modifiers & Qt::ShiftModifier
                       ? now.with(ids)
                       : (modifiers & Qt::ControlModifier ? now.without(ids) : Selection(ids)));
}

class RubberBand : public Gesture {
public:
    RubberBand(Canvas& canvas, QPointF start) : canvas_(canvas), start_(start) {}

    void move(const Pointer& pointer) override { area_ = Area::spanning(start_, pointer.point); }
    void paint(QPainter& painter) override { canvas_.paintFrame(painter, area_, colors::accent); }

    void finish(const Pointer& pointer) override {
        Session& session = canvas_.session();
        if ((area_.width() + area_.height()) * canvas_.view().pixelsPerUnit >= clickSlack) {
            // An object counts when the band reaches into its cell.
            choose(session,
                   session.editable(session.index().within(area_.grown(canvas_.grid().cellSize * 0.49))),
                   pointer.modifiers);
        } else {
            const auto top = topObjectAt(session, start_);
            choose(session, top ? ObjectIds{*top} : ObjectIds(), pointer.modifiers);
        }
    }

private:
    Canvas& canvas_;
    QPointF start_;
    Area area_;
};

class SelectTool : public Tool {
public:
    void forgetBox() { box_.reset(); }

private:
    std::unique_ptr<Gesture> press(Canvas& canvas, const Pointer& pointer) override {
        Session& session = canvas.session();
        if (pointer.button == Qt::RightButton) {
            session.select({});
            return nullptr;
        }
        if (!session.selection().isEmpty() &&
            QLineF(handle(canvas), canvas.view().toPixels(pointer.point)).length() <= handleRadius + 3) {
            return dragToTurn(
                canvas, pointer,
                turningPoint(clusterOf(session.level(), session.selection().ids()), canvas.grid()));
        }
        const std::optional<ObjectId> top = pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier)
                                                ? std::nullopt
                                                : topObjectAt(session, pointer.point);
        if (top && !session.selection().contains(*top)) {
            // Tiles cover everything, so a drag from one is a rubber band; anything else is picked up at
            // once.
            const Role role = session.prefab(session.level().objects[*top].prefab).role;
            if (role != Role::Floor && role != Role::Solid) {
                session.select(Selection({*top}));
            }
        }
        if (top && session.selection().contains(*top)) {
            return dragToMove(canvas, pointer);
        }
        return std::make_unique<RubberBand>(canvas, pointer.point);
    }

    void paint(QPainter& painter, Canvas& canvas, const Pointer* /*pointer*/) override {
        if (canvas.session().selection().isEmpty()) {
            return;
        }
        const QPointF center = handle(canvas);
        if (QRectF(canvas.rect()).contains(center)) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(QColor(colors::accent), 1.5));
            painter.drawLine(center, center + QPointF(0, handleRadius * 3));
            painter.setBrush(Qt::white);
            painter.drawEllipse(center, handleRadius, handleRadius);
        }
    }

    /// The rotation handle, above the selection.
    QPointF handle(const Canvas& canvas) {
        if (!box_) {
            box_ = boundsOf(canvas.session().level(), canvas.session().selection().ids());
        }
        return canvas.view().toPixels(QPointF(box_->center().x(), box_->top)) - QPointF(0, handleRadius * 3);
    }

    std::optional<Area> box_;
};

/// Selects whatever `related` finds for the clicked object.
class RelatedTool : public Tool {
public:
    explicit RelatedTool(std::function<ObjectIds(const Document&, ObjectId)> related)
        : related_(std::move(related)) {}

private:
    std::unique_ptr<Gesture> press(Canvas& canvas, const Pointer& pointer) override {
        const auto top =
            pointer.button == Qt::LeftButton ? topObjectAt(canvas.session(), pointer.point) : std::nullopt;
        choose(canvas.session(), top ? related_(canvas.session(), *top) : ObjectIds(), pointer.modifiers);
        return nullptr;
    }

    std::function<ObjectIds(const Document&, ObjectId)> related_;
};

} // namespace

void installSelectTools(Shell& shell) {
    const auto select = std::make_shared<SelectTool>();
    const auto forgetBox = [select] { select->forgetBox(); };
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &shell, forgetBox);
    QObject::connect(&shell.workspace(), &Workspace::levelChanged, &shell, forgetBox);
    QObject::connect(&shell.workspace(), &Workspace::selectionChanged, &shell, forgetBox);
    shell.addTool({.id = "tool.select",
                   .text = "&Select",
                   .menu = "Tools",
                   .section = 10,
                   .icon = "select",
                   .keys = {"R"},
                   .toolbar = 3},
                  "Click or drag to select; Shift adds, Ctrl removes. Drag the selection to move it, or its "
                  "handle to rotate it.",
                  select);
    shell.addTool({.id = "tool.wand",
                   .text = "Magic &Wand",
                   .menu = "Tools",
                   .section = 10,
                   .icon = "wand",
                   .keys = {"W"},
                   .toolbar = 3},
                  "Click to select the joined objects of one prefab. Shift adds, Ctrl removes.",
                  std::make_shared<RelatedTool>(connectedObjects));
    shell.addTool({.id = "tool.same",
                   .text = "Select Same &Prefab",
                   .menu = "Tools",
                   .section = 10,
                   .icon = "same",
                   .keys = {"S"},
                   .toolbar = 3},
                  "Click to select every object of one prefab. Shift adds, Ctrl removes.",
                  std::make_shared<RelatedTool>([](const Document& document, ObjectId id) {
                      return objectsNamed(document.level(), document.level().objects[id].prefab);
                  }));
}

} // namespace levelweft
