#include "core/sketch/svg/syntax/basic_shape.h"

#include "core/sketch/svg/syntax/scanner.h"
#include "core/sketch/svg/syntax/transform.h"

namespace levelweft::svg {
namespace {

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
        return Figure::ellipse(center, {radius(words[0], box.width(), {before.x(), after.x()}),
                                        radius(words[1], box.height(), {before.y(), after.y()})});
    }
    const double size = radius(words[0], InheritedStyle{.viewport = box.size()}.diagonal(),
                               {before.x(), after.x(), before.y(), after.y()});
    return Figure::ellipse(center, {size, size});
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
