#include "core/sketch/svg/shapes/geometry.h"

#include "core/sketch/svg/syntax/path_data.h"
#include "core/sketch/svg/syntax/scanner.h"

namespace levelweft::svg {
namespace {

/// A radius that is missing or negative takes the value of the other.
QSizeF radiiOf(const Lengths& element) {
    const double across = element.across("rx").value_or(-1);
    const double down = element.down("ry").value_or(-1);
    return {across < 0 ? down : across, down < 0 ? across : down};
}

std::optional<Geometry> ellipse(const Lengths& element, QSizeF radii) {
    return radii.isEmpty() ? std::nullopt
                           : std::optional(Geometry{Figure::ellipse(element.point("cx", "cy"), radii)});
}

std::optional<Geometry> rectangle(const Lengths& element) {
    const QPointF size = element.point("width", "height");
    const QRectF box(element.point("x", "y"), QSizeF(size.x(), size.y()));
    if (box.isEmpty()) {
        return std::nullopt;
    }
    const QSizeF radii = radiiOf(element).boundedTo(box.size() / 2);
    const Figure plain = Figure::filling(radii == box.size() / 2 ? Form::Ellipse : Form::Rectangle, box);
    if (radii.isEmpty() || plain.form == Form::Ellipse) {
        return Geometry{plain};
    }
    QPainterPath rounded;
    rounded.addRoundedRect(box, radii.width(), radii.height());
    return Geometry{plain.withOutline(rounded), rounded};
}

std::optional<Geometry> alongPath(QPainterPath path, bool closes) {
    if (path.isEmpty()) {
        return std::nullopt;
    }
    if (closes) {
        path.closeSubpath();
    }
    // With the usual rule already set, `filled` need not copy the path. An ellipse is filled even-odd
    // whatever its rule, which saved recipes depend on.
    path.setFillRule(Qt::WindingFill);
    const bool hasArea = enclosesArea(path);
    Figure figure = hasArea ? Figure::of(path) : Figure{.outline = path};
    if (figure.form == Form::Ellipse) {
        figure.outline.setFillRule(Qt::OddEvenFill);
    }
    return Geometry{figure, path, hasArea};
}

} // namespace

std::optional<double> Lengths::of(std::string_view name, double whole) const {
    Scanner scanner(tree.text(node, name));
    const std::optional<Quantity> quantity = scanner.quantity();
    if (!quantity || !scanner.atEnd()) {
        return std::nullopt;
    }
    const double across = style.viewport.width() / 100;
    const double down = style.viewport.height() / 100;
    for (const auto& [unit, size] : {std::pair<std::string_view, double>("rem", style.rootFontSize),
                                     {"vw", across},
                                     {"vh", down},
                                     {"vmin", std::min(across, down)},
                                     {"vmax", std::max(across, down)}}) {
        if (quantity->unit == unit) {
            return quantity->value * size;
        }
    }
    return quantity->length(whole, style.fontSize);
}

Figure Geometry::filled(Qt::FillRule rule) const {
    Figure result = figure;
    if (result.form == Form::Other && result.outline.fillRule() != rule) {
        result.outline.setFillRule(rule);
    }
    return result;
}

QPainterPath Stroke::outline() const {
    QPainterPathStroker stroker;
    stroker.setWidth(width);
    stroker.setCapStyle(cap);
    stroker.setJoinStyle(join);
    stroker.setMiterLimit(miterLimit);
    return stroker.createStroke(enlarged.map(line));
}

bool Stroke::surelyShows() const {
    const auto pointAt = [&](int at) { return enlarged.map(QPointF(line.elementAt(at))); };
    if (line.elementCount() < 2 || line.elementAt(1).isMoveTo()) {
        return false;
    }
    const double firstStep = (pointAt(line.elementAt(1).isCurveTo() ? 3 : 1) - pointAt(0)).manhattanLength();
    return firstStep > 1 && firstStep < 1e6 && width > 0.01;
}

Stroke Geometry::stroke(const Style& style) const {
    // Qt's stroker is tuned for pixels, so it works at a size of that order.
    const QRectF box = figure.bounds();
    const double zoom = 256 / std::max({box.width(), box.height(), style.strokeWidth});
    return {line.isEmpty() ? figure.path() : line,
            QTransform::fromTranslate(-box.x(), -box.y()) * QTransform::fromScale(zoom, zoom),
            QTransform::fromScale(1 / zoom, 1 / zoom) * QTransform::fromTranslate(box.x(), box.y()),
            style.strokeWidth * zoom,
            style.cap,
            style.join,
            style.miterLimit};
}

Figure Geometry::stroked(const Stroke& stroke) const {
    const Figure band{.place = stroke.place, .outline = stroke.outline()};
    // A stroked circle still counts as one object, but a stroked rectangle is a room's walls, not a solid
    // rectangle.
    return figure.form == Form::Ellipse ? figure.withOutline(band.path()) : band;
}

std::optional<Geometry> geometryOf(const Lengths& element) {
    switch (element.tree[element.node].tag) {
    case Tag::Rect:
        return rectangle(element);
    case Tag::Circle: {
        const double radius = element.of("r", element.style.diagonal()).value_or(0);
        return ellipse(element, {radius, radius});
    }
    case Tag::Ellipse:
        return ellipse(element, radiiOf(element));
    default: {
        QPainterPath line(element.point("x1", "y1"));
        line.lineTo(element.point("x2", "y2"));
        return alongPath(line, false);
    }
    }
}

std::optional<Geometry> pathGeometryOf(const Tree& tree, Node node) {
    const Tag tag = tree[node].tag;
    return alongPath(tag == Tag::Path ? parsePathData(tree.text(node, "d"))
                                      : parsePoints(tree.text(node, "points")),
                     tag == Tag::Polygon);
}

} // namespace levelweft::svg
