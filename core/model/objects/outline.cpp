#include "core/model/objects/outline.h"

#include "core/base/segments.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace levelweft {
namespace {

/// Empty unless the text is at least two pairs of numbers.
QPolygonF pointsIn(const QString& text) {
    const QStringList numbers = text.split(' ', Qt::SkipEmptyParts);
    QPolygonF points;
    for (qsizetype at = 0; numbers.size() >= 4 && at < numbers.size(); at += 2) {
        const std::optional<float> u = parseDecimal(numbers[at].toStdString());
        const std::optional<float> v = parseDecimal(numbers.value(at + 1).toStdString());
        if (!u || !v) {
            return {};
        }
        points += QPointF(exactValue(*u), exactValue(*v));
    }
    return points;
}

/// A box about the origin whose corners are quarters of an ellipse.
QPolygonF roundedBox(QSizeF size, QSizeF radii) {
    const int steps = radii.isEmpty() ? 0 : 16;
    const QSizeF inner = size / 2 - radii;
    QPolygonF points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const QPointF center(quarter == 0 || quarter == 3 ? inner.width() : -inner.width(),
                             quarter < 2 ? inner.height() : -inner.height());
        for (int step = 0; step <= steps; ++step) {
            const double angle = (quarter + step / std::max<double>(steps, 1)) * std::numbers::pi / 2;
            points += center + QPointF(radii.width() * std::cos(angle), radii.height() * std::sin(angle));
        }
    }
    return points;
}

} // namespace

std::optional<Outline> Outline::of(const Object& object, const Grid& grid) {
    if (!object.fields.hasOutlineKey()) {
        return std::nullopt;
    }
    static const QStringList boxNames = {"rectangle", "ellipse", "capsule"};
    Outline outline{.form = Text};
    bool isDescribed = false;
    for (const auto& [key, value] : object.fields.entries()) {
        if (key == "text") {
            outline.text = value;
            isDescribed = true;
        } else if (key == "shape" && outline.isBox() && boxNames.contains(value)) {
            outline.form = static_cast<Form>(boxNames.indexOf(value));
            isDescribed = true;
        } else if ((key == "polygon" || key == "polyline") && outline.isBox()) {
            outline.points = pointsIn(value);
            outline.form = outline.points.isEmpty() ? outline.form : (key == "polygon" ? Polygon : Path);
            isDescribed = isDescribed || !outline.points.isEmpty();
        }
    }
    const QPointF scale = grid.pointOf(object.fields.scale());
    outline.place.translate(exactValue(object.position.x), exactValue(object.position[grid.vAxis()]));
    outline.place.rotate(wrappedDegrees(-grid.turnOf(object)));
    if (outline.isBox()) {
        outline.size = QSizeF(std::abs(scale.x()), std::abs(scale.y())) * grid.cellSize;
    } else if (scale.x() != 0 && scale.y() != 0) {
        outline.place.scale(scale.x(), scale.y());
    }
    return isDescribed ? std::optional(outline) : std::nullopt;
}

QPolygonF Outline::line() const {
    const double half = std::min(size.width(), size.height()) / 2;
    const QSizeF radii = form == Ellipse ? size / 2 : (form == Capsule ? QSizeF(half, half) : QSizeF(0, 0));
    QPolygonF all = place.map(isBox() ? roundedBox(size, radii) : points);
    if (form != Path) {
        all += QPointF(all.first());
    }
    return all;
}

Area Outline::bounds() const {
    const QRectF box = line().boundingRect();
    return Area::spanning(box.topLeft(), box.bottomRight());
}

double Outline::distanceTo(QPointF point) const {
    const QPolygonF all = line();
    return form == Text && all.containsPoint(point, Qt::OddEvenFill) ? 0 : distanceToLine(all, point);
}

double distanceToLine(const QPolygonF& line, QPointF point) {
    double least = std::numeric_limits<double>::max();
    for (qsizetype at = 1; at < line.size(); ++at) {
        least = std::min(least, distanceToSegment(point, {line[at - 1], line[at]}));
    }
    return least;
}

QString pointsText(const QPolygonF& points) {
    QStringList numbers;
    numbers.reserve(points.size() * 2);
    for (const QPointF point : points) {
        numbers << decimal(typedValue(point.x())) << decimal(typedValue(point.y()));
    }
    return numbers.join(' ');
}

bool hasNoLook(const Prefab& prefab) {
    return !prefab.hasPicture() && prefab.art == placeholderArt;
}

bool canBeMarkup(const Prefab& prefab) {
    return prefab.role == Role::Decor && hasNoLook(prefab);
}

std::optional<Outline> shownOutline(const Object& object, const Prefab& prefab, const Grid& grid) {
    std::optional<Outline> outline = Outline::of(object, grid);
    if (outline && outline->form == Outline::Text &&
        (!canBeMarkup(prefab) || std::ranges::count(prefab.properties, "text", &Property::name) > 0)) {
        return std::nullopt;
    }
    return outline;
}

} // namespace levelweft
