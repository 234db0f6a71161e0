#include "core/sketch/svg/figure.h"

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

void addCurve(QPolygonF& polygon, QPointF first, QPointF second, QPointF end, double tolerance) {
    constexpr double mostPieces = 512;
    const QPointF start = polygon.back();
    const double bend = std::max((start - 2 * first + second).manhattanLength(),
                                 (first - 2 * second + end).manhattanLength());
    const double wanted = std::ceil(std::sqrt(0.75 * bend / tolerance));
    const int pieces = wanted >= 1 ? static_cast<int>(std::min(wanted, mostPieces)) : 1;
    for (int piece = 1; piece < pieces; ++piece) {
        const double t = static_cast<double>(piece) / pieces;
        const double s = 1 - t;
        polygon += s * s * s * start + 3 * s * s * t * first + 3 * s * t * t * second + t * t * t * end;
    }
    polygon += end;
}

/// The path's one subpath, without repeated points.
std::optional<QPolygonF> onlyRing(const QPainterPath& path) {
    constexpr int mostElements = 200;
    const double tolerance = extentOf(path) * 2e-3;
    std::vector<QPolygonF> rings =
        path.elementCount() <= mostElements ? flattened(path, tolerance) : std::vector<QPolygonF>();
    if (rings.size() != 1) {
        return std::nullopt;
    }
    QPolygonF& ring = rings.front();
    const auto same = [&](QPointF one, QPointF other) {
        return (one - other).manhattanLength() <= tolerance * 1e-3;
    };
    ring.erase(std::unique(ring.begin(), ring.end(), same), ring.end());
    if (ring.size() > 1 && same(ring.front(), ring.back())) {
        ring.removeLast();
    }
    return ring;
}

std::optional<QTransform> placeOfParallelogram(const QPolygonF& ring) {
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
bool isEllipse(const QPolygonF& ring, QPointF center) {
    double area = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    const auto side = [&](qsizetype at) {
        return std::pair(ring[at] - center, ring[(at + 1) % ring.size()] - center);
    };
    for (qsizetype at = 0; at < ring.size(); ++at) {
        const auto [p, q] = side(at);
        const double twice = cross(p, q);
        area += twice / 2;
        xx += twice * (p.x() * p.x() + p.x() * q.x() + q.x() * q.x()) / 12;
        yy += twice * (p.y() * p.y() + p.y() * q.y() + q.y() * q.y()) / 12;
        xy += twice * (2 * p.x() * p.y() + p.x() * q.y() + q.x() * p.y() + 2 * q.x() * q.y()) / 24;
    }
    const auto isOnIt = [&](QPointF p) {
        const double squaredRadius = (yy * p.x() * p.x() - 2 * xy * p.x() * p.y() + xx * p.y() * p.y()) *
                                     area / (4 * (xx * yy - xy * xy));
        return std::abs(squaredRadius - 1) < 0.04;
    };
    for (qsizetype at = 0; at < ring.size(); ++at) {
        if (const auto [p, q] = side(at); !isOnIt(p) || !isOnIt((p + q) / 2)) {
            return false;
        }
    }
    return ring.size() > 4;
}

} // namespace

Figure Figure::filling(Form form, const QRectF& box) {
    return {form, none, {box.width(), 0, 0, box.height(), box.center().x(), box.center().y()}};
}

Figure Figure::of(const QPainterPath& path) {
    if (const std::optional<QPolygonF> ring = onlyRing(path)) {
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

std::vector<QPolygonF> flattened(const QPainterPath& path, double tolerance) {
    std::vector<QPolygonF> polygons;
    for (int at = 0; at < path.elementCount(); ++at) {
        const QPainterPath::Element element = path.elementAt(at);
        if (element.isMoveTo()) {
            polygons.emplace_back() += element;
        } else if (element.isLineTo()) {
            polygons.back() += element;
        } else if (element.isCurveTo()) {
            addCurve(polygons.back(), element, path.elementAt(at + 1), path.elementAt(at + 2), tolerance);
        }
    }
    std::erase_if(polygons, [](const QPolygonF& polygon) { return polygon.size() < 2; });
    return polygons;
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
