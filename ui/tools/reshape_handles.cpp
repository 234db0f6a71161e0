#include "ui/tools/reshape_handles.h"

#include "core/edit/arranging.h"
#include "core/edit/picking.h"
#include "core/edit/transaction.h"
#include "ui/tools/painting_tool.h"

#include <QLineF>

#include <algorithm>

namespace levelweft {
namespace {

/// The selected outline's handles, at their drawn positions. A handle in the middle of a side is left out
/// when it would crowd those at the ends.
std::vector<Handle> shownHandles(const ToolContext& context) {
    const Session& session = context.session();
    const ObjectIds& ids = session.selection().ids();
    const Object object = ids.size() == 1 ? session.level().objects[ids[0]] : Object();
    std::optional<Outline> outline =
        object.exists() ? shownOutline(object, session.prefab(object.prefab), context.grid()) : std::nullopt;
    if (!outline) {
        return {};
    }
    const QPointF shift = drawnShiftOf(session, object);
    outline->place *= QTransform::fromTranslate(shift.x(), shift.y());
    const double room = 2.5 * Feedback::handleReach * context.pixelSize;
    const QPolygonF line = outline->line();
    std::vector<Handle> handles = handlesOf(*outline);
    std::erase_if(handles, [&](const Handle& handle) {
        if (handle.kind == Handle::NewPoint) {
            return QLineF(handle.place, line[handle.number]).length() < room;
        }
        return handle.kind == Handle::Edge && ((handle.side.u == 0 && outline->size.width() < 2 * room) ||
                                               (handle.side.v == 0 && outline->size.height() < 2 * room));
    });
    return handles;
}

class HandleDrag : public Gesture {
public:
    HandleDrag(const ToolContext& context, const Pointer& start, const Handle& handle)
        : context_(context), start_(start.point), handle_(handle),
          id_(context.session().selection().ids().front()),
          transaction_(context.session(), (handle.kind == Handle::NewPoint ? "Add a point to " : "Reshape ") +
                                              context.session().level().objects[id_].prefab.text()),
          place_(handle.place) {}

    void move(const Pointer& pointer) override {
        constexpr double clickSlack = 3;
        hasMoved_ = hasMoved_ || QLineF(start_, pointer.point).length() > clickSlack * context_.pixelSize;
        if (hasMoved_) {
            place_ = outlinePointAt(context_, pointer, handle_.kind == Handle::Edge);
        }
        if (hasMoved_ || handle_.kind == Handle::NewPoint) {
            const Level& start = transaction_.start();
            const Object& object = start.objects[id_];
            transaction_.level.objects.set(id_, reshaped(object, start.grid, handle_,
                                                         place_ - drawnShiftOf(context_.session(), object)));
            transaction_.preview();
        }
    }

    void finish(const Pointer& /*pointer*/) override { transaction_.commit(); }
    Feedback feedback() const override { return {.handles = {place_}}; }

private:
    ToolContext context_;
    QPointF start_;
    Handle handle_;
    ObjectId id_;
    Transaction transaction_;
    QPointF place_;
    bool hasMoved_ = false;
};

void removePoint(const ToolContext& context, const Handle& handle) {
    Session& session = context.session();
    const ObjectId id = session.selection().ids().front();
    if (const std::optional<Object> fewer =
            withoutPoint(session.level().objects[id], context.grid(), handle)) {
        session.edit("Remove a point from " + fewer->prefab.text(),
                     [&](Level& level) { level.objects.set(id, *fewer); });
    } else {
        context.say("A polygon needs three points, and a path two.");
    }
}

} // namespace

QPointF outlinePointAt(const ToolContext& context, const Pointer& pointer, bool isBox) {
    const Grid& grid = context.grid();
    if (!isSnapped(context.workspace, pointer)) {
        return roundedFreePoint(grid, pointer.point);
    }
    const Grid steps{grid.plane, isBox ? grid.cellSize : grid.cellSize / 2};
    const QPointF offset = isBox ? QPointF(0.5, 0.5) * grid.cellSize : QPointF();
    return steps.centerOf(steps.cellAt(pointer.point - offset)) + offset;
}

void showReshapeHandles(const ToolContext& context, Feedback& feedback) {
    for (const Handle& handle : shownHandles(context)) {
        if (handle.kind == Handle::NewPoint) {
            feedback.rings.push_back({handle.place, Feedback::handleRadius * 0.7 * context.pixelSize});
        } else {
            feedback.handles.push_back(handle.place);
        }
    }
}

std::optional<Handle> reshapeHandleAt(const ToolContext& context, const Pointer& pointer) {
    const std::vector<Handle> handles = shownHandles(context);
    const auto distance = [&](const Handle& handle) { return QLineF(handle.place, pointer.point).length(); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= Feedback::handleReach * context.pixelSize
               ? std::optional(*nearest)
               : std::nullopt;
}

std::unique_ptr<Gesture> pressReshapeHandle(const ToolContext& context, const Pointer& pointer,
                                            const Handle& handle) {
    if (pointer.button == Qt::LeftButton) {
        return std::make_unique<HandleDrag>(context, pointer, handle);
    }
    if (handle.kind == Handle::Point) {
        removePoint(context, handle);
    }
    return nullptr;
}

} // namespace levelweft
