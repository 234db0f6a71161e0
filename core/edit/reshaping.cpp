#include "core/edit/reshaping.h"

#include <cmath>

namespace levelweft {
namespace {

Object withPoints(Object object, const Outline& outline) {
    object.fields = object.fields.with(outline.pointsKey(), pointsText(outline.points));
    return object;
}

/// The box keeps its height, turn and mirroring.
Object withBox(Object object, const Grid& grid, QPointF middle, QSizeF size) {
    object.position = grid.positionAt(middle, exactValue(grid.heightOf(object.position)));
    Vec3 scale = object.fields.scale();
    scale.x = std::copysign(typedValue(size.width() / grid.cellSize), scale.x);
    scale[grid.vAxis()] = std::copysign(typedValue(size.height() / grid.cellSize), scale[grid.vAxis()]);
    object.fields = object.fields.withScale(scale);
    return object;
}

Object withEdgeAt(const Object& object, const Grid& grid, const Outline& outline, Cell side, QPointF own) {
    // Returns the new center and length along one axis. The opposite side stays put, and the length never
    // becomes 0.
    const auto along = [&](int sign, double length, double to) {
        const double far = -sign * length / 2;
        const double reach =
            std::abs(to - far) < grid.cellSize / 20 ? sign * std::min(length, grid.cellSize) : to - far;
        return sign == 0 ? std::pair(0.0, length) : std::pair(far + reach / 2, std::abs(reach));
    };
    const auto [u, width] = along(side.u, outline.size.width(), own.x());
    const auto [v, height] = along(side.v, outline.size.height(), own.y());
    return withBox(object, grid, outline.place.map(QPointF(u, v)), {width, height});
}

} // namespace

Object newBox(const Prefab& prefab, const Grid& grid, Outline::Form form, const Area& area, double height) {
    const Fields fields = form == Outline::Text
                              ? Fields().with("text", "Text")
                              : Fields().with("shape", form == Outline::Ellipse ? "ellipse" : "rectangle");
    return withBox({prefab.name, grid.positionAt({}, height), {}, fields}, grid, area.center(),
                   {area.width(), area.height()});
}

Object newLine(const Prefab& prefab, const Grid& grid, Outline::Form form, const QPolygonF& points,
               double height) {
    return withPoints({prefab.name, grid.positionAt(points.first(), height)},
                      {.form = form, .points = points.translated(-points.first())});
}

std::vector<Handle> handlesOf(const Outline& outline) {
    std::vector<Handle> handles;
    if (outline.isBox()) {
        for (const Cell side : {Cell{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
            const QPointF own(side.u * outline.size.width() / 2, side.v * outline.size.height() / 2);
            handles.push_back({Handle::Edge, outline.place.map(own), 0, side});
        }
        return handles;
    }
    const QPolygonF line = outline.line();
    handles.reserve(line.size() * 2);
    for (qsizetype at = 0; at < outline.points.size(); ++at) {
        handles.push_back({Handle::Point, line[at], at});
    }
    for (qsizetype at = 1; at < line.size(); ++at) {
        handles.push_back({Handle::NewPoint, (line[at - 1] + line[at]) / 2, at});
    }
    return handles;
}

Object reshaped(Object object, const Grid& grid, const Handle& handle, QPointF to) {
    Outline outline = *Outline::of(object, grid);
    const QPointF own = outline.place.inverted().map(to);
    if (handle.kind == Handle::Edge) {
        return withEdgeAt(object, grid, outline, handle.side, own);
    }
    if (handle.kind == Handle::NewPoint) {
        outline.points.insert(handle.number, own);
    } else {
        outline.points[handle.number] = own;
    }
    return withPoints(object, outline);
}

std::optional<Object> withoutPoint(Object object, const Grid& grid, const Handle& handle) {
    Outline outline = *Outline::of(object, grid);
    if (outline.points.size() <= (outline.form == Outline::Polygon ? 3 : 2)) {
        return std::nullopt;
    }
    outline.points.remove(handle.number);
    return withPoints(object, outline);
}

Object withPointsMirrored(Object object, const Grid& grid, Qt::Orientation direction) {
    std::optional<Outline> outline = Outline::of(object, grid);
    if (!outline || outline->isBox()) {
        return object;
    }
    const double across = direction == Qt::Horizontal ? -1 : 1;
    outline->points = QTransform::fromScale(across, -across).map(outline->points);
    return withPoints(object, *outline);
}

} // namespace levelweft
