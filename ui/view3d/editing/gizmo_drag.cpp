#include "ui/view3d/editing/gizmo_drag.h"

#include "ui/tools/drag_gestures.h"
#include "ui/tools/painting_tool.h"

namespace levelweft {

GizmoDrag::GizmoDrag(Workspace& workspace, Gizmo gizmo, AxisChange::Kind kind, int axis, QPointF start)
    : workspace_(workspace), gizmo_(std::move(gizmo)), start_(start),
      change_{kind, axis, kind == AxisChange::Kind::Scale ? 1.0 : 0.0},
      transaction_(*workspace.current(), selectionStepName(change_.verb(), *workspace.current())) {}

double GizmoDrag::snapped(double amount, Qt::KeyboardModifiers modifiers) const {
    const bool snaps = isSnapped(workspace_, {.modifiers = modifiers});
    const bool isFine = modifiers.testFlag(Qt::ShiftModifier);
    const auto inSteps = [](double value, double step) { return std::round(value / step) * step; };
    const double share = !snaps ? 0.01 : (isFine ? 0.25 : 1);
    if (change_.kind == AxisChange::Kind::Move) {
        const double cell = transaction_.start().grid.cellSize;
        return inSteps(amount, share * (snaps ? cell : std::pow(10, std::floor(std::log10(cell)))));
    }
    if (change_.kind == AxisChange::Kind::Turn) {
        return inSteps(amount, !snaps ? 0.1 : (isFine ? 5 : 15));
    }
    // The factor is chosen so that the first object's resulting scale is a round number.
    const Vec3 scale = transaction_.start().objects[transaction_.selection.ids().front()].fields.scale();
    const double before = std::abs(exactValue(scale[change_.axis % 3]));
    return before == 0 ? 1 : std::max(inSteps(before * amount, share), share) / before;
}

void GizmoDrag::move(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    isClick_ = isClick_ && (pixel - start_).manhattanLength() < 4;
    const std::optional<double> asked = gizmo_.amountOf(change_.axis, start_, pixel);
    if (isClick_ || !asked || !transaction_.isOpen()) {
        return;
    }
    if (const double amount = snapped(*asked, modifiers); std::exchange(change_.amount, amount) == amount) {
        return;
    }
    emit workspace_.statusMessage(change_.label() + ' ' + QString::number(change_.amount + 0.0));
    if (transaction_.selection.count() <= mostLiveObjects) {
        transaction_.level = transaction_.start();
        if (!change_.changesNothing()) {
            transaction_.level.objects.change(transaction_.selection.ids(),
                                              change_.on(*workspace_.current(), gizmo_.pivot()));
        }
        transaction_.preview();
    }
}

void GizmoDrag::finish() {
    if (transaction_.selection.count() <= mostLiveObjects) {
        transaction_.commit();
    } else if (transaction_.isOpen()) {
        applyToSelection(workspace_, change_);
    }
}

void applyToSelection(Workspace& workspace, const AxisChange& change) {
    if (!change.changesNothing()) {
        changeSelection(workspace, change.verb(), [change](const Document& document) {
            return change.on(document, pivotOfSelection(document));
        });
    }
}

} // namespace levelweft
