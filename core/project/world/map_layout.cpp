#include "core/project/world/map_layout.h"

#include "core/model/layers.h"

#include <cmath>

namespace levelweft {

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

} // namespace levelweft
