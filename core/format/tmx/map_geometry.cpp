#include "core/format/tmx/map_geometry.h"

#include "core/base/decimal.h"

#include <cmath>

namespace levelweft::tmx {
namespace {

bool hasSixDigitsAtMost(double value) {
    double digits = std::round(std::abs(value) * 1000);
    while (digits >= 1e6 && std::floor(digits / 10) * 10 == digits) {
        digits /= 10;
    }
    return digits < 1e6;
}

/// Whether rounding to six significant digits cannot account for the difference.
bool differs(double expected, double found) {
    return std::abs(expected - found) > std::abs(expected) * 5.1e-6;
}

/// Tiled takes a size of 0 to mean the tile's own, so a flattened object keeps one pixel.
double extentOf(double scale, double pixels) {
    return std::copysign(std::max(1.0, thousandths(std::abs(scale) * pixels)), scale);
}

} // namespace

double thousandths(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}

Flip flipOf(Gid gid) {
    return {(gid & flippedDiagonally) != 0, (gid & flippedAcross) != 0, (gid & flippedDown) != 0};
}

Gid bitsOf(Flip flip) {
    return (flip.diagonal ? flippedDiagonally : 0) | (flip.horizontal ? flippedAcross : 0) |
           (flip.vertical ? flippedDown : 0);
}

Gid turnedFlips(Gid flips, int quarters) {
    Flip flip = flipOf(flips);
    for (; quarters > 0; --quarters) {
        flip = {!flip.diagonal, !flip.vertical, flip.horizontal};
    }
    return bitsOf(flip);
}

bool Placement::survivesTiled() const {
    return std::ranges::all_of(std::array{center.x(), center.y(), size.width(), size.height()},
                               hasSixDigitsAtMost);
}

QPointF MapGeometry::pointAt(QPointF pixel) const {
    return QPointF(topLeft.u - 0.5 + pixel.x() / tileSize.width(),
                   topLeft.v + 0.5 - pixel.y() / tileSize.height()) *
           grid.cellSize;
}

QPointF MapGeometry::pixelAt(QPointF point) const {
    return {(point.x() / grid.cellSize - topLeft.u + 0.5) * tileSize.width(),
            (topLeft.v + 0.5 - point.y() / grid.cellSize) * tileSize.height()};
}

Placement MapGeometry::placementOf(const Object& object) const {
    const QPointF pixel = pixelAt({exactValue(object.position.x), exactValue(object.position[grid.vAxis()])});
    const QPointF scale = grid.pointOf(object.fields.scale());
    return {{thousandths(pixel.x()), thousandths(pixel.y())},
            {extentOf(scale.x(), tileSize.width()), extentOf(scale.y(), tileSize.height())},
            thousandths(wrappedDegrees(grid.turnOf(object)))};
}

Object MapGeometry::placed(Object object, const Placement& placement) const {
    const Placement expected = placementOf(object);
    const QPointF point = pointAt(placement.center);
    if (differs(expected.center.x(), placement.center.x())) {
        object.position.x = typedValue(point.x());
    }
    if (differs(expected.center.y(), placement.center.y())) {
        object.position[grid.vAxis()] = typedValue(point.y());
    }
    if (differs(expected.turn, placement.turn)) {
        object.rotation = turned(object.rotation, placement.turn);
    }
    const bool wider = differs(expected.size.width(), placement.size.width());
    const bool taller = differs(expected.size.height(), placement.size.height());
    if (wider || taller) {
        Vec3 scale = object.fields.scale();
        scale.x = wider ? typedValue(placement.size.width() / tileSize.width()) : scale.x;
        float& along = scale[grid.vAxis()];
        along = taller ? typedValue(placement.size.height() / tileSize.height()) : along;
        object.fields = object.fields.withScale(scale);
    }
    return object;
}

Object MapGeometry::flipped(const Object& object, Gid gid) const {
    const Gid flips = gid & (flippedAcross | flippedDown | flippedDiagonally);
    Object result = object;
    if (const auto* turn = std::ranges::find(quarterTurnFlips, flips); turn != quarterTurnFlips.end()) {
        result.rotation = turned(object.rotation, 90.0 * static_cast<int>(turn - quarterTurnFlips.begin()));
        return result;
    }
    // The other four are a mirror image, followed by a quarter turn where the flip is diagonal.
    Vec3 scale = object.fields.scale();
    scale[(flips & flippedAcross) != 0 ? 0 : grid.vAxis()] *= -1;
    result.fields = object.fields.withScale(scale);
    result.rotation = turned(object.rotation, (flips & flippedDiagonally) != 0 ? 90 : 0);
    return result;
}

Vec3 MapGeometry::turned(Vec3 rotation, double degrees) const {
    rotation[grid.heightAxis()] = wrappedDegrees(grid.plane == Plane::XY ? -degrees : degrees);
    return rotation;
}

} // namespace levelweft::tmx
