#pragma once

#include "core/edit/regions.h"
#include "core/edit/transaction.h"
#include "ui/session/tool.h"

namespace levelweft {

/// A drag that acts on every cell it crosses, however fast it moves, as one undo step.
class Stroke : public Gesture {
public:
    Stroke(const ToolContext& context, const QString& stepName)
        : context_(context), transaction_(context.session(), stepName) {}

    void move(const Pointer& pointer) final {
        if (!transaction_.isOpen()) {
            return;
        }
        std::vector<QPointF> points;
        const Cells cells = lineCells(last_.value_or(pointer.cell), pointer.cell);
        // The cells on the way are crossed at the same spot as the pointer's own.
        const QPointF offset = pointer.point - context_.grid().centerOf(pointer.cell);
        for (std::size_t at = cells.size() > 1 ? 1 : 0; at < cells.size(); ++at) {
            points.push_back(context_.grid().centerOf(cells[at]) + offset);
        }
        last_ = pointer.cell;
        apply(transaction_.level, points, pointer);
        if (transaction_.level != context_.session().level()) {
            transaction_.preview();
        }
    }

    void finish(const Pointer& /*pointer*/) final { transaction_.commit(); }

protected:
    virtual void apply(Level& level, const std::vector<QPointF>& points, const Pointer& pointer) = 0;
    const ToolContext& context() const { return context_; }

private:
    ToolContext context_;
    Transaction transaction_;
    std::optional<Cell> last_;
};

} // namespace levelweft
