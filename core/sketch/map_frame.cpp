#include "core/sketch/map_frame.h"

#include "core/base/limits.h"

namespace levelweft {
namespace {

QRect frameFrom(const QJsonValue& json) {
    const auto number = [&](const char* name) {
        return std::clamp(json[name].toInt(), -Grid::farthestCell, Grid::farthestCell);
    };
    return {number("left"), number("bottom"), number("width"), number("height")};
}

QRect cellsHolding(const Level& level) {
    Area area;
    level.objects.forEach([&](ObjectId, const Object& object) {
        area = area.united(Area::around(level.grid.pointOf(object.position), 0));
    });
    if (area.isEmpty()) {
        return {};
    }
    const Cell low = level.grid.cellAt({area.left, area.bottom});
    const Cell high = level.grid.cellAt({area.right, area.top});
    return {QPoint(low.u, low.v), QPoint(high.u, high.v)};
}

} // namespace

QRect mapFrameOf(const Level& level) {
    if (hasOwnMapFrame(level)) {
        return frameFrom(level.sections[mapFrameKey]);
    }
    QRect page;
    for (const auto& state : level.recipes) {
        page |= frameFrom(state->data[mapFrameKey]).translated(state->place.at.u, state->place.at.v);
    }
    const QRect used = page.isEmpty() ? cellsHolding(level) : page.united(cellsHolding(level));
    const QRect fromOrigin = used.united({0, 0, 1, 1});
    const bool staysSmall = qint64{fromOrigin.width()} * fromOrigin.height() <= limits::imagePixels / 4;
    return staysSmall && page.isEmpty() ? fromOrigin : used;
}

bool hasOwnMapFrame(const Level& level) {
    return !frameFrom(level.sections[mapFrameKey]).isEmpty();
}

void setMapFrame(Level& level, const QRect& frame) {
    if (frame.isEmpty()) {
        level.sections.remove(mapFrameKey);
    } else {
        level.sections[mapFrameKey] = frameJson(frame);
    }
}

QJsonObject frameJson(const QRect& frame) {
    return {{"left", frame.x()}, {"bottom", frame.y()}, {"width", frame.width()}, {"height", frame.height()}};
}

} // namespace levelweft
