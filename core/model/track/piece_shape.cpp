#include "core/model/track/piece_shape.h"

#include <cmath>

namespace levelweft {
namespace {

QPointF asPoint(Cell cell) {
    return QPointF(cell.u, cell.v);
}

/// The cells along a smooth curve from one end to the other, each a neighbor of the last.
Cells cellsBetween(const RoadEnd& from, const RoadEnd& to) {
    const auto edgeOf = [](const RoadEnd& end) { return (asPoint(end.cell) + asPoint(end.ahead())) / 2; };
    const QPointF span = edgeOf(to) - edgeOf(from);
    // These handle lengths make the Bezier curve close to a half circle and to a quarter circle.
    const auto handleOf = [&](const RoadEnd& end) {
        const QPointF out = asPoint(headings[end.heading]);
        return edgeOf(end) - out * (from.heading == to.heading
                                        ? span.manhattanLength() * 2 / 3
                                        : std::abs(QPointF::dotProduct(span, out)) * 0.55);
    };
    Cells cells = {from.cell};
    const auto walkTo = [&](Cell goal) {
        for (Cell left = goal - cells.back(); left != Cell(); left = goal - cells.back()) {
            cells.push_back(cells.back() +
                            (left.v != 0 ? Cell{0, left.v > 0 ? 1 : -1} : Cell{left.u > 0 ? 1 : -1, 0}));
        }
    };
    const int samples = 8 * static_cast<int>(span.manhattanLength() + 1);
    for (int sample = 1; sample < samples; ++sample) {
        const double done = static_cast<double>(sample) / samples;
        const double rest = 1 - done;
        walkTo(Grid().cellAt((edgeOf(from) * rest + handleOf(from) * (3 * done)) * (rest * rest) +
                             (edgeOf(to) * done + handleOf(to) * (3 * rest)) * (done * done)));
    }
    walkTo(to.cell);
    return cells;
}

unsigned sideToward(Cell from, Cell neighbor) {
    return 1U << (std::ranges::find(headings, neighbor - from) - headings.begin());
}

} // namespace

QPointF cellCenterInside(const TrackEnd& end) {
    return end.at - asPoint(headings[end.heading]) / 2;
}

PiecePlace PiecePlace::meeting(const RoadEnd& end, const RoadEnd& own) {
    const int turn = (opposite(end.heading) - own.heading + 4) % 4;
    return {end.ahead() - turnedCell(own.cell, turn), end.height - own.height, turn};
}

PieceShape::PieceShape(const Prefab& prefab, const Grid& grid)
    : unturned_{prefab.name, {}, prefab.rotation}, grid_(grid), isTile_(!prefab.track.exists()) {
    if (isTile_) {
        ends_ = {{{}, 0, 0}, {{}, 0, 1}, {{}, 0, 2}, {{}, 0, 3}};
    } else {
        pivot_ = -cellCenterInside(prefab.track.ends.front());
    }
    for (const TrackEnd& end : prefab.track.ends) {
        ends_.push_back(
            {Grid().cellAt(cellCenterInside(end) + pivot_), end.height * grid.cellSize, end.heading});
    }
    std::for_each(ends_.begin() + 1, ends_.end(), [this](const RoadEnd& end) { addRoadTo(end); });
    const auto [left, right] = std::ranges::minmax(road_, {}, [](const RoadCell& one) { return one.cell.u; });
    const auto [bottom, top] = std::ranges::minmax(road_, {}, [](const RoadCell& one) { return one.cell.v; });
    for (int v = bottom.cell.v; v <= top.cell.v; ++v) {
        for (int u = left.cell.u; u <= right.cell.u; ++u) {
            body_.push_back({u, v});
        }
    }
    lowest_ = std::ranges::min(ends_, {}, &RoadEnd::height).height;
    highest_ = std::ranges::max(ends_, {}, &RoadEnd::height).height;
}

void PieceShape::addRoadTo(const RoadEnd& end) {
    const RoadEnd& first = ends_.front();
    const Cells cells = cellsBetween(first, end);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        auto known = std::ranges::find(road_, cells[at], &RoadCell::cell);
        if (known == road_.end()) {
            const double share = (static_cast<double>(at) + 0.5) / static_cast<double>(cells.size());
            known = road_.insert(known, {cells[at], first.height + (end.height - first.height) * share});
        }
        known->openSides |= sideToward(cells[at], at == 0 ? first.ahead() : cells[at - 1]) |
                            sideToward(cells[at], at + 1 == cells.size() ? end.ahead() : cells[at + 1]);
    }
}

QPointF PieceShape::pivotAfter(int turn) const {
    return (asPoint(headings[(turn + 1) % 4]) * pivot_.x() + asPoint(headings[turn]) * pivot_.y()) *
           grid_.cellSize;
}

std::optional<PiecePlace> PieceShape::placeOf(const Object& object) const {
    const double quarters = wrappedDegrees(double{grid_.turnOf(object)} - grid_.turnOf(unturned_)) / 90.0;
    const long turn = std::lround(quarters);
    if (grid_.isScaled(object) || (!isTile_ && std::abs(quarters - static_cast<double>(turn)) > 0.01)) {
        return std::nullopt;
    }
    const int kept = static_cast<int>(turn % 4);
    return PiecePlace{grid_.cellAt(grid_.pointOf(object.position) - pivotAfter(kept)),
                      exactValue(object.position.y), kept};
}

Object PieceShape::objectAt(const PiecePlace& place) const {
    Object object = unturned_;
    object.position = grid_.positionAt(grid_.centerOf(place.cell) + pivotAfter(place.turn), place.height);
    if (!isTile_) {
        object.rotation.y = wrappedDegrees(exactValue(object.rotation.y) + place.turn * 90);
    }
    return object;
}

} // namespace levelweft
