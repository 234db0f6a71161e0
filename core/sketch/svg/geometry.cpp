#include "core/sketch/svg/geometry.h"

#include "core/sketch/svg/path_data.h"
#include "core/sketch/svg/scanner.h"
#include "core/sketch/svg/transform.h"

namespace levelweft::svg {
namespace {

/// A radius that is missing or negative takes the value of the other.
QSizeF radiiOf(const Lengths& element) {
    const double across = element.across("rx").value_or(-1);
    const double down = element.down("ry").value_or(-1);
    return {across < 0 ? down : across, down < 0 ? across : down};
}

Figure ellipseAt(QPointF center, QSizeF radii) {
    return Figure::filling(Form::Ellipse, {center - QPointF(radii.width(), radii.height()), radii * 2});
}

std::optional<Geometry> ellipse(const Lengths& element, QSizeF radii) {
    return radii.isEmpty() ? std::nullopt
                           : std::optional(Geometry{ellipseAt(element.point("cx", "cy"), radii)});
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
    const bool hasArea = enclosesArea(path);
    return Geometry{hasArea ? Figure::of(path) : Figure{.outline = path}, path, hasArea};
}

std::vector<double> lengthsIn(Scanner scanner, const QRectF& box, double fontSize) {
    std::vector<double> lengths;
    while (const std::optional<Quantity> quantity = scanner.quantity()) {
        const bool isAcross = lengths.size() % 2 == 0;
        lengths.push_back(quantity->length(isAcross ? box.width() : box.height(), fontSize).value_or(0));
    }
    return lengths;
}

Figure roundShape(const Call& call, const QRectF& box, double fontSize) {
    const std::size_t at = call.arguments.find("at ");
    const QPointF center =
        positionIn(at == std::string_view::npos ? "" : call.arguments.substr(at + 3), box, fontSize);
    std::vector<std::string_view> words = wordsOf(call.arguments.substr(0, at));
    words.resize(2);
    const auto radius = [&](std::string_view word, double whole, std::initializer_list<double> sides) {
        return parseLength(word, whole, fontSize)
            .value_or(word == "farthest-side" ? std::max(sides) : std::min(sides));
    };
    const QPointF before = center - box.topLeft();
    const QPointF after = box.bottomRight() - center;
    if (isWord(call.name, "ellipse")) {
        return ellipseAt(center, {radius(words[0], box.width(), {before.x(), after.x()}),
                                  radius(words[1], box.height(), {before.y(), after.y()})});
    }
    const double size = radius(words[0], InheritedStyle{.viewport = box.size()}.diagonal(),
                               {before.x(), after.x(), before.y(), after.y()});
    return ellipseAt(center, {size, size});
}

Figure insetShape(const Call& call, const QRectF& box, double fontSize) {
    std::vector<std::string_view> sides = wordsOf(call.arguments.substr(0, call.arguments.find("round")));
    while (sides.size() < 4) {
        sides.push_back(sides.empty() ? "0" : sides[sides.size() == 3 ? 1 : 0]);
    }
    const auto side = [&](int at) {
        return parseLength(sides[at], at % 2 == 0 ? box.height() : box.width(), fontSize).value_or(0);
    };
    return Figure::filling(Form::Rectangle, box.adjusted(side(3), side(0), -side(1), -side(2)));
}

Figure polygonShape(const Call& call, const QRectF& box, double fontSize) {
    Scanner scanner(call.arguments);
    const bool isEvenOdd = scanner.peek() == 'e';
    if (isEvenOdd || scanner.peek() == 'n') {
        scanner.word();
        scanner.take(',');
    }
    const std::vector<double> lengths = lengthsIn(scanner, box, fontSize);
    QPolygonF points;
    for (std::size_t at = 0; at + 1 < lengths.size(); at += 2) {
        points += box.topLeft() + QPointF(lengths[at], lengths[at + 1]);
    }
    Figure figure;
    figure.outline.addPolygon(points);
    figure.outline.setFillRule(isEvenOdd ? Qt::OddEvenFill : Qt::WindingFill);
    return figure;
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

Figure Geometry::stroked(const Style& style) const {
    // Qt's stroker is tuned for pixels, so it works at a size of that order.
    const QRectF box = figure.bounds();
    const double zoom = 256 / std::max({box.width(), box.height(), style.strokeWidth});
    const QTransform enlarged =
        QTransform::fromTranslate(-box.x(), -box.y()) * QTransform::fromScale(zoom, zoom);
    QPainterPathStroker stroker;
    stroker.setWidth(style.strokeWidth * zoom);
    stroker.setCapStyle(style.cap);
    stroker.setJoinStyle(style.join);
    stroker.setMiterLimit(style.miterLimit);
    const Figure band{.place = QTransform::fromScale(1 / zoom, 1 / zoom) *
                               QTransform::fromTranslate(box.x(), box.y()),
                      .outline = stroker.createStroke(enlarged.map(line.isEmpty() ? figure.path() : line))};
    // A ring is still one object, but the outline of a room is no solid rectangle.
    return figure.form == Form::Ellipse ? figure.withOutline(band.path()) : band;
}

std::optional<Geometry> geometryOf(const Lengths& element) {
    const Tag tag = element.tree[element.node].tag;
    switch (tag) {
    case Tag::Rect:
        return rectangle(element);
    case Tag::Circle: {
        const double radius = element.of("r", element.style.diagonal()).value_or(0);
        return ellipse(element, {radius, radius});
    }
    case Tag::Ellipse:
        return ellipse(element, radiiOf(element));
    case Tag::Line: {
        QPainterPath line(element.point("x1", "y1"));
        line.lineTo(element.point("x2", "y2"));
        return alongPath(line, false);
    }
    case Tag::Path:
        return alongPath(parsePathData(element.tree.text(element.node, "d")), false);
    default:
        return alongPath(parsePoints(element.tree.text(element.node, "points")), tag == Tag::Polygon);
    }
}

std::optional<Figure> basicShape(const Style& style, const QRectF& box) {
    const std::string_view text = style.clipPath;
    Scanner scanner(text);
    if (!Scanner(text).call()) {
        scanner.word();
    }
    const Call call = scanner.call().value_or(Call());
    const QRectF reference =
        text.find("view-box") == std::string_view::npos ? box : QRectF({}, style.viewport);
    if (isWord(call.name, "circle") || isWord(call.name, "ellipse")) {
        return roundShape(call, reference, style.fontSize);
    }
    if (isWord(call.name, "inset")) {
        return insetShape(call, reference, style.fontSize);
    }
    return isWord(call.name, "polygon") ? std::optional(polygonShape(call, reference, style.fontSize))
                                        : std::nullopt;
}

} // namespace levelweft::svg
