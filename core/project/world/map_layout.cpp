#include "core/project/world/map_layout.h"

#include "core/model/layers.h"

#include <cmath>

namespace levelweft {
namespace {

/// The unit step along X or Y in which a player crosses the doorway.
QPointF wayThrough(const MapDoorway& doorway, const std::vector<MapPiece>& pieces) {
    const auto offCenter = [](QPointF point, const Area& area) {
        const QPointF away = point - area.center();
        return QPointF(away.x() / std::max(area.width(), 1.0), away.y() / std::max(area.height(), 1.0));
    };
    const QPointF way = offCenter(doorway.exit, pieces[doorway.from].area) -
                        offCenter(doorway.entrance, pieces[doorway.to].area);
    return std::abs(way.x()) >= std::abs(way.y()) ? QPointF(std::copysign(1, way.x()), 0)
                                                  : QPointF(0, std::copysign(1, way.y()));
}

/// How far `area` must move along `way` for their facing edges to lie `gap` apart.
double distanceToClear(const Area& area, const Area& other, QPointF way, double gap) {
    const QPointF halfSizes = QPointF(area.width() + other.width(), area.height() + other.height()) / 2;
    return std::ceil(QPointF::dotProduct(other.center() - area.center(), way) +
                     std::abs(QPointF::dotProduct(halfSizes, way)) + gap);
}

/// The first place from `place` on, along `way`, at which `area` touches no piece that has a place.
QPointF freePlace(const Area& area, QPointF place, QPointF way, const std::vector<MapPiece>& pieces,
                  double gap) {
    place = {std::round(place.x()), std::round(place.y())};
    const auto isInTheWay = [&](const MapPiece& other) {
        return other.place && shifted(area, place).touches(shifted(other.area, *other.place));
    };
    // No piece is passed twice. The count also ends the search where numbers are too large to change.
    for (std::size_t passed = 0; passed < pieces.size(); ++passed) {
        const auto other = std::ranges::find_if(pieces, isInTheWay);
        if (other == pieces.end()) {
            break;
        }
        place += way * distanceToClear(shifted(area, place), shifted(other->area, *other->place), way, gap);
    }
    return place;
}

} // namespace

double gapBetween(const std::vector<MapPiece>& pieces) {
    std::vector<double> sides(pieces.size());
    std::ranges::transform(pieces, sides.begin(), [](const MapPiece& piece) {
        return std::max(piece.area.width(), piece.area.height());
    });
    std::ranges::sort(sides);
    return std::ceil(std::max(sides.empty() ? 0 : sides[sides.size() / 2] * 0.4, 4.0));
}

std::vector<QPointF> layOutMap(const std::vector<MapPiece>& pieces) {
    constexpr double aspectRatio = 1.3;
    const double gap = gapBetween(pieces);
    Area placed;
    double unplacedArea = 0;
    for (const MapPiece& piece : pieces) {
        if (piece.place) {
            placed = placed.united(shifted(piece.area, *piece.place));
        } else {
            unplacedArea += (piece.area.width() + gap) * (piece.area.height() + gap);
        }
    }
    const double left = placed.isEmpty() ? 0 : placed.left;
    const double right =
        left + std::max(std::sqrt(unplacedArea * aspectRatio), placed.isEmpty() ? 0 : placed.width());
    double top = placed.isEmpty() ? 0 : placed.bottom - gap;
    double bottom = top;
    // The edge of the last level, on the side that the row grows toward.
    double edge = left - gap;
    bool goesRight = true;
    std::vector<QPointF> places;
    places.reserve(pieces.size());
    for (const auto& [area, place] : pieces) {
        if (place) {
            places.push_back(*place);
            continue;
        }
        if (bottom < top &&
            (goesRight ? edge + gap + area.width() / 2 > right : edge - gap - area.width() / 2 < left)) {
            edge += goesRight ? gap : -gap;
            goesRight = !goesRight;
            top = bottom - gap;
        }
        const double start = goesRight ? edge + gap : edge - gap - area.width();
        edge = goesRight ? start + area.width() : start;
        bottom = std::min(bottom, top - area.height());
        places.emplace_back(std::round(start - area.left), std::round(top - area.top));
    }
    return places;
}

void placeByDoorways(std::vector<MapPiece>& pieces, const std::vector<MapDoorway>& doorways) {
    const double gap = gapBetween(pieces);
    std::vector<std::vector<MapDoorway>> leading(pieces.size());
    for (const MapDoorway& doorway : doorways) {
        leading[doorway.from].push_back(doorway);
        leading[doorway.to].push_back({doorway.to, doorway.from, doorway.entrance, doorway.exit});
    }
    for (std::size_t first = 0; first < pieces.size(); ++first) {
        if (pieces[first].place || leading[first].empty()) {
            continue;
        }
        pieces[first].place = freePlace(pieces[first].area, {}, {0, -1}, pieces, gap);
        std::vector<std::size_t> reached = {first};
        for (std::size_t at = 0; at < reached.size(); ++at) {
            for (const MapDoorway& doorway : leading[reached[at]]) {
                if (MapPiece& next = pieces[doorway.to]; !next.place) {
                    const MapPiece& from = pieces[doorway.from];
                    const QPointF way = wayThrough(doorway, pieces);
                    const QPointF joined = *from.place + doorway.exit - doorway.entrance;
                    const double apart = distanceToClear(shifted(next.area, joined),
                                                         shifted(from.area, *from.place), way, gap);
                    next.place = freePlace(next.area, joined + way * apart, way, pieces, gap);
                    reached.push_back(doorway.to);
                }
            }
        }
    }
}

} // namespace levelweft
