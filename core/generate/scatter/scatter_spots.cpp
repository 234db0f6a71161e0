#include "core/generate/scatter/scatter_spots.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/generate/terrain/land/noise.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/paths/course.h"
#include "core/generate/terrain/paths/curve.h"

#include <QtMath>

namespace levelweft {
namespace {

using ScatterSpots = std::vector<ScatterSpot>;

/// The outline, stretched over the recipe's cells. A path runs through the middles of the outer ones.
QPolygonF fittedOutline(const Values& values, bool isPath) {
    QPolygonF points = pointsIn(values.text("outline"));
    const QSize drawnFor = values.size("outline-size");
    const QRectF from =
        drawnFor.isEmpty() ? points.boundingRect() : QRectF(QPointF(-0.5, -0.5), QSizeF(drawnFor));
    const double rim = isPath && drawnFor.isEmpty() ? 0 : 0.5;
    const auto fitted = [&](double offset, double length, int cells) {
        return (length > 0 ? offset / length : 0.5) * (cells - 1 + 2 * rim) - rim;
    };
    for (QPointF& point : points) {
        point = {fitted(point.x() - from.left(), from.width(), values.size("size").width()),
                 fitted(point.y() - from.top(), from.height(), values.size("size").height())};
    }
    return points;
}

Result<ScatterSpots> alongPath(const Values& values, const QPolygonF& path) {
    ScatterSpots spots;
    for (qsizetype at = 1; at < path.size(); ++at) {
        for (const PathSpot& spot : pathSpotsAlong(path.mid(at - 1, 2), values.number("spacing"), 0)) {
            spots.push_back({spot.place, spot.turn, hashOf(values.integer("seed"), spots.size())});
        }
        if (spots.size() > limits::objects) {
            return fail(limits::tooManyObjects);
        }
    }
    return spots;
}

/// Each square of the spacing's size tries a few places, and keeps the first that is not too near an earlier
/// one.
ScatterSpots evenlyOver(QSize size, const Values& values) {
    constexpr int tries = 4;
    const double spacing = values.number("spacing");
    const bool keepsToCells = values.flag("on-cells");
    const qint64 seed = values.integer("seed");
    const int columns = qCeil(size.width() / spacing);
    // A place never leaves its square, so only those of the squares round it can be too near.
    const auto placeIn = [&](int square, double share) {
        const double first = std::ceil(square * spacing);
        return keepsToCells ? first + std::floor((std::ceil((square + 1) * spacing) - first) * share)
                            : (square + share) * spacing;
    };
    const QPointF none(-1e9, -1e9);
    // The places in the squares of two rows, with one more square at each end.
    std::vector<QPointF> below(columns + 2, none);
    ScatterSpots spots;
    for (int row = 0; row * spacing < size.height(); ++row) {
        std::vector<QPointF> beside(columns + 2, none);
        for (int column = 0; column < columns; ++column) {
            Random random(hashOf(seed, column, row));
            for (int attempt = 0; attempt < tries && beside[column + 1] == none; ++attempt) {
                const double u = placeIn(column, random.unit());
                const double v = placeIn(row, random.unit());
                const QPointF place = keepsToCells ? QPointF(u, v) : QPointF(u - 0.5, v - 0.5);
                const auto isNear = [&](QPointF other) { return lengthOf(other - place) < spacing; };
                if (u < size.width() && v < size.height() &&
                    std::ranges::none_of(
                        std::array{beside[column], below[column], below[column + 1], below[column + 2]},
                        isNear)) {
                    beside[column + 1] = place;
                    spots.push_back({place, 0, random.next()});
                }
            }
        }
        below = std::move(beside);
    }
    return spots;
}

Result<ScatterSpots> overArea(const Values& values, const QPolygonF& outline) {
    const QSize size = values.size("size");
    const double spacing = values.number("spacing");
    if (size.width() / spacing * (size.height() / spacing) > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    if (values.flag("on-cells") && spacing < 1) {
        return fail("on cells, the spacing must be 1 or more");
    }
    ScatterSpots spots = evenlyOver(size, values);
    const bool isEllipse = values.text("shape") == "ellipse";
    std::erase_if(spots, [&](const ScatterSpot& spot) {
        const QPointF fromMiddle((2 * spot.place.x() + 1) / size.width() - 1,
                                 (2 * spot.place.y() + 1) / size.height() - 1);
        return isEllipse ? lengthOf(fromMiddle) > 1
                         : !outline.isEmpty() && !outline.containsPoint(spot.place, Qt::OddEvenFill);
    });
    return spots;
}

void thinOut(ScatterSpots& spots, const Values& values) {
    const auto density = static_cast<float>(values.number("density"));
    const QSize size = values.size("size");
    Field chances = Field::Constant(1, 1, density);
    if (const double width = values.number("cluster-size"); width > 0) {
        const Noise clusters{hashOf(values.integer("seed"), 'c'), width, 2, 2.7};
        chances = smoothStep(noiseField(clusters, {0, 0, size.width(), size.height()}).max(0.0F).min(1.0F),
                             1.1F - density * 1.2F, 0.1F);
    }
    std::erase_if(spots, [&](const ScatterSpot& spot) {
        return !Random(scramble(spot.hash)).chance(interpolated(chances, spot.place.x(), spot.place.y()));
    });
}

} // namespace

Result<ScatterSpots> scatterSpotsOf(const Values& values) {
    const bool isPath = values.text("shape") == "path";
    const bool hasOutline = isPath || values.text("shape") == "outline";
    const QPolygonF outline = hasOutline ? fittedOutline(values, isPath) : QPolygonF();
    if (hasOutline && outline.size() < (isPath ? 2 : 3)) {
        return fail("this shape needs an outline of points, such as \"0 0;30 4;12 25\"");
    }
    return (isPath ? alongPath(values, outline) : overArea(values, outline)).map([&](ScatterSpots spots) {
        thinOut(spots, values);
        return spots;
    });
}

} // namespace levelweft
