#include "core/sketch/svg/shapes/figure.h"

#include "core/sketch/svg/shapes/polygon.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace levelweft::svg {
namespace {

constexpr QRectF unitBox(-0.5, -0.5, 1, 1);

double cross(QPointF one, QPointF other) {
    return one.x() * other.y() - one.y() * other.x();
}

double extentOf(const QPainterPath& path) {
    const QRectF box = path.controlPointRect();
    return std::max(box.width(), box.height());
}

/// The path's one subpath, without repeated points.
std::optional<Contour> onlyRing(const QPainterPath& path) {
    constexpr int mostElements = 200;
    const double tolerance = extentOf(path) * 2e-3;
    Contours rings = path.elementCount() <= mostElements ? flattened(path, tolerance) : Contours();
    if (rings.size() != 1) {
        return std::nullopt;
    }
    Contour& ring = rings.front();
    const auto same = [&](QPointF one, QPointF other) {
        return (one - other).manhattanLength() <= tolerance * 1e-3;
    };
    ring.erase(std::unique(ring.begin(), ring.end(), same), ring.end());
    if (ring.size() > 1 && same(ring.front(), ring.back())) {
        ring.pop_back();
    }
    return std::move(ring);
}

std::optional<QTransform> placeOfParallelogram(const Contour& ring) {
    if (ring.size() != 4) {
        return std::nullopt;
    }
    QPointF across = ring[1] - ring[0];
    QPointF down = ring[3] - ring[0];
    if ((ring[0] + across + down - ring[2]).manhattanLength() >
        1e-3 * std::min(across.manhattanLength(), down.manhattanLength())) {
        return std::nullopt;
    }
    // Whichever corner the path starts from, the width is the side that lies flatter.
    if (std::abs(across.x() * down.y()) < std::abs(across.y() * down.x())) {
        std::swap(across, down);
    }
    const QPointF center = (ring[0] + ring[2]) / 2;
    return QTransform(across.x(), across.y(), down.x(), down.y(), center.x(), center.y());
}

/// Whether the ring follows the ellipse that has the same area moments about `center`.
bool isEllipse(const Contour& ring, QPointF center) {
    double area = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    forEachSide(ring, [&](QPointF from, QPointF to) {
        const QPointF p = from - center;
        const QPointF q = to - center;
        const double twice = cross(p, q);
        area += twice / 2;
        xx += twice * (p.x() * p.x() + p.x() * q.x() + q.x() * q.x()) / 12;
        yy += twice * (p.y() * p.y() + p.y() * q.y() + q.y() * q.y()) / 12;
        xy += twice * (2 * p.x() * p.y() + p.x() * q.y() + q.x() * p.y() + 2 * q.x() * q.y()) / 24;
    });
    const auto isOnIt = [&](QPointF p) {
        const double squaredRadius = (yy * p.x() * p.x() - 2 * xy * p.x() * p.y() + xx * p.y() * p.y()) *
                                     area / (4 * (xx * yy - xy * xy));
        return std::abs(squaredRadius - 1) < 0.04;
    };
    bool follows = ring.size() > 4;
    forEachSide(ring, [&](QPointF from, QPointF to) {
        follows = follows && isOnIt(from - center) && isOnIt(((from - center) + (to - center)) / 2);
    });
    return follows;
}

} // namespace

Figure Figure::filling(Form form, const QRectF& box) {
    return {form, none, {box.width(), 0, 0, box.height(), box.center().x(), box.center().y()}};
}

Figure Figure::ellipse(QPointF center, QSizeF radii) {
    return filling(Form::Ellipse, {center - QPointF(radii.width(), radii.height()), radii * 2});
}

Figure Figure::of(const QPainterPath& path) {
    if (const std::optional<Contour> ring = onlyRing(path)) {
        if (const std::optional<QTransform> place = placeOfParallelogram(*ring)) {
            return {Form::Rectangle, none, *place};
        }
        if (const QRectF box = path.boundingRect(); !box.isEmpty() && isEllipse(*ring, box.center())) {
            return filling(Form::Ellipse, box).withOutline(path);
        }
    }
    return {.outline = path};
}

Figure Figure::withOutline(const QPainterPath& placedOutline) const {
    return {form, clip, place, place.inverted().map(placedOutline)};
}

void Figure::cacheBounds() const {
    outline.boundingRect();
    outline.controlPointRect();
}

QPainterPath Figure::path() const {
    QPainterPath unit = outline;
    if (unit.isEmpty() && form == Form::Rectangle) {
        unit.addRect(unitBox);
    } else if (unit.isEmpty() && form == Form::Ellipse) {
        unit.addEllipse(unitBox);
    }
    return place.map(unit);
}

QRectF Figure::bounds() const {
    if (!outline.isEmpty()) {
        return place.isRotating() ? path().boundingRect() : place.mapRect(outline.boundingRect());
    }
    if (form != Form::Ellipse) {
        return place.mapRect(unitBox);
    }
    const QSizeF size(std::hypot(place.m11(), place.m21()), std::hypot(place.m12(), place.m22()));
    return {QPointF(place.dx() - size.width() / 2, place.dy() - size.height() / 2), size};
}

bool Figure::contains(QPointF point) const {
    const QPointF own = place.inverted().map(point);
    if (!outline.isEmpty()) {
        return outline.contains(own);
    }
    return form == Form::Ellipse ? QPointF::dotProduct(own, own) <= 0.25 : unitBox.contains(own);
}

bool Figure::isBox() const {
    return form == Form::Rectangle && outline.isEmpty() &&
           ((place.m12() == 0 && place.m21() == 0) || (place.m11() == 0 && place.m22() == 0));
}

bool enclosesArea(const QPainterPath& path) {
    const double extent = extentOf(path);
    QPointF start;
    QPointF previous;
    for (int at = 0; at < path.elementCount(); ++at) {
        const QPointF point = path.elementAt(at);
        if (path.elementAt(at).isMoveTo()) {
            start = point;
        } else if (std::abs(cross(previous - start, point - start)) > extent * extent * 1e-12) {
            return true;
        }
        previous = point;
    }
    return false;
}

} // namespace levelweft::svg
