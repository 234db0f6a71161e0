#include "core/sketch/svg/syntax/transform.h"

#include "core/sketch/svg/syntax/scanner.h"

#include <QVarLengthArray>
#include <QtMath>

namespace levelweft::svg {
namespace {

QTransform about(QPointF point, const QTransform& transform) {
    return QTransform::fromTranslate(-point.x(), -point.y()) * transform *
           QTransform::fromTranslate(point.x(), point.y());
}

std::optional<QTransform> transformOfCall(const Call& call, QSizeF box) {
    const bool scales = call.name.starts_with("scale");
    QVarLengthArray<double, 6> values;
    for (Scanner scanner(call.arguments); !scanner.atEnd();) {
        const std::optional<Quantity> quantity = scanner.quantity();
        const double whole =
            scales ? 1 : (values.empty() && !isWord(call.name, "translatey") ? box.width() : box.height());
        const std::optional<double> value =
            quantity ? (quantity->angle() ? quantity->angle() : quantity->length(whole, Style().fontSize))
                     : std::nullopt;
        if (!value) {
            return std::nullopt;
        }
        values += *value;
    }
    const auto is = [&](std::string_view name, qsizetype count) {
        return values.size() == count && isWord(call.name, name);
    };
    const auto slope = [&] { return std::tan(qDegreesToRadians(values[0])); };
    if (is("matrix", 6)) {
        return QTransform(values[0], values[1], values[2], values[3], values[4], values[5]);
    }
    if (is("translate", 1) || is("translate", 2) || is("translatex", 1)) {
        return QTransform::fromTranslate(values[0], values.value(1));
    }
    if (is("translatey", 1)) {
        return QTransform::fromTranslate(0, values[0]);
    }
    if (is("scale", 1) || is("scale", 2)) {
        return QTransform::fromScale(values[0], values.back());
    }
    if (is("scalex", 1) || is("scaley", 1)) {
        return is("scalex", 1) ? QTransform::fromScale(values[0], 1) : QTransform::fromScale(1, values[0]);
    }
    if (is("rotate", 1) || is("rotate", 3)) {
        return about({values.value(1), values.value(2)}, QTransform().rotate(values[0]));
    }
    if (is("skewx", 1) || is("skewy", 1)) {
        return is("skewx", 1) ? QTransform().shear(slope(), 0) : QTransform().shear(0, slope());
    }
    return std::nullopt;
}

/// Parses a transform list in SVG or CSS syntax. An invalid list gives the identity. Percentages refer to
/// `box`.
QTransform parseTransform(std::string_view text, QSizeF box) {
    QTransform transform;
    for (Scanner scanner(text); !scanner.atEnd(); scanner.take(',')) {
        const std::optional<Call> call = scanner.call();
        const std::optional<QTransform> step = call ? transformOfCall(*call, box) : std::nullopt;
        if (!step) {
            return {};
        }
        transform = *step * transform;
    }
    return transform;
}

} // namespace

QTransform transformOf(const Style& style, const std::optional<QRectF>& box) {
    if (style.transform.empty()) {
        return {};
    }
    const QRectF reference = style.transformsInOwnBox && box ? *box : QRectF({}, style.viewport);
    const QPointF origin = style.transformOrigin.empty()
                               ? reference.topLeft()
                               : positionIn(style.transformOrigin, reference, style.fontSize);
    return about(origin, parseTransform(style.transform, reference.size()));
}

QPointF positionIn(std::string_view text, const QRectF& box, double fontSize) {
    std::vector<std::string_view> words = wordsOf(text);
    words.resize(2, "center");
    if (isWord(words[0], "top") || isWord(words[0], "bottom") || isWord(words[1], "left") ||
        isWord(words[1], "right")) {
        std::swap(words[0], words[1]);
    }
    const auto along = [&](std::string_view word, std::string_view low, std::string_view high, double size) {
        return isWord(word, low)
                   ? 0
                   : (isWord(word, high) ? size : parseLength(word, size, fontSize).value_or(size / 2));
    };
    return box.topLeft() + QPointF(along(words[0], "left", "right", box.width()),
                                   along(words[1], "top", "bottom", box.height()));
}

std::optional<QRectF> parseViewBox(std::string_view text) {
    Scanner scanner(text);
    const QRectF box{scanner.number().value_or(0), scanner.number().value_or(0), scanner.number().value_or(0),
                     scanner.number().value_or(0)};
    return box.isEmpty() ? std::nullopt : std::optional(box);
}

QTransform viewBoxTransform(const QRectF& viewBox, const QRectF& viewport, std::string_view aspect) {
    const auto says = [&](std::string_view word) { return aspect.find(word) != std::string_view::npos; };
    double across = viewport.width() / viewBox.width();
    double down = viewport.height() / viewBox.height();
    if (!says("none")) {
        across = down = says("slice") ? std::max(across, down) : std::min(across, down);
    }
    const double left = says("xMin") ? 0 : (says("xMax") ? 1 : 0.5);
    const double top = says("YMin") ? 0 : (says("YMax") ? 1 : 0.5);
    return {across,
            0,
            0,
            down,
            viewport.x() + (viewport.width() - viewBox.width() * across) * left - viewBox.x() * across,
            viewport.y() + (viewport.height() - viewBox.height() * down) * top - viewBox.y() * down};
}

} // namespace levelweft::svg
