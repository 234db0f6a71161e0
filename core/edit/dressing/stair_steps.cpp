#include "core/edit/dressing/stair_steps.h"

#include "core/model/track/piece_shape.h"

#include <cmath>

namespace levelweft {

bool isFollowedBy(const SetPlan::Rule& rule, const PlainObject& plain) {
    return std::ranges::all_of(
        rule.followed, [&](int filter) { return std::ranges::binary_search(plain.kind->filters, filter); });
}

bool StairSteps::liesBetweenOthers(std::int32_t storey) const {
    const std::span<const PlainObject> all = plain_.all();
    const auto [first, end] = std::ranges::equal_range(all, storey, {}, &PlainObject::storey);
    return first != all.begin() && end != all.end() &&
           static_cast<double>(storey) - std::prev(first)->storey <= highestRise() &&
           static_cast<double>(end->storey) - storey <= highestRise();
}

bool StairSteps::isShort(const PlainObject& floor, int heading) const {
    const Area area = plan_.lattice.grid.footprint(objects_[floor.id]);
    return (heading % 2 == 0 ? area.height() : area.width()) < plan_.lattice.step * 1.01;
}

/// The floor just beyond an edge of `floor`, on the line through the point `line`. Null unless the one that
/// is nearest in height lies a step higher (`direction` 1) or lower (-1).
const PlainObject* StairSteps::neighborOf(const PlainObject& floor, QPointF line, int heading, int direction,
                                          const SetPlan::Rule& rule) const {
    const Grid& grid = plan_.lattice.grid;
    const Area around = grid.footprint(objects_[floor.id]).grown(grid.cellSize / 4);
    const Cell way = headings[direction > 0 ? heading : opposite(heading)];
    const QPointF point = way.u == 0 ? QPointF(line.x(), way.v > 0 ? around.top : around.bottom)
                                     : QPointF(way.u > 0 ? around.right : around.left, line.y());
    const PlainObject* nearest = nullptr;
    // Of two floors that are equally near, the one in the wanted direction counts.
    const auto rankOf = [&](const PlainObject& other) {
        const double rise = (static_cast<double>(other.storey) - floor.storey) * direction;
        return std::tuple(std::abs(rise), rise <= 0, other.id);
    };
    for (const PlainObject* other : plain_.in(RuleLattice::cellAt(plan_.lattice.ownPoint(point)))) {
        if (isFollowedBy(rule, *other) && grid.covers(objects_[other->id], point) &&
            (!nearest || rankOf(*other) < rankOf(*nearest))) {
            nearest = other;
        }
    }
    const double rise = nearest ? (static_cast<double>(nearest->storey) - floor.storey) * direction : 0;
    return rise > 0 && rise <= highestRise() ? nearest : nullptr;
}

std::optional<StairStep> StairSteps::stepOf(const PlainObject& floor, const SetPlan::Rule& rule) const {
    const Area area = plan_.lattice.grid.footprint(objects_[floor.id]);
    const auto edgeHeight = [&](int heading, int direction) -> std::optional<double> {
        const PlainObject* next = neighborOf(floor, area.center(), heading, direction, rule);
        if (!next) {
            return std::nullopt;
        }
        const bool isStep =
            isShort(*next, heading) && neighborOf(*next, area.center(), heading, direction, rule);
        return (static_cast<double>(next->storey) + (isStep ? floor : *next).storey) / 2 / storeysPerUnit;
    };
    for (int heading = 0; heading < 4; ++heading) {
        const std::optional<double> top = isShort(floor, heading) ? edgeHeight(heading, 1) : std::nullopt;
        if (const std::optional<double> bottom = top ? edgeHeight(heading, -1) : std::nullopt;
            top && bottom) {
            const QSizeF size(area.width(), area.height());
            return StairStep{heading, heading % 2 == 0 ? size : size.transposed(), *bottom, *top};
        }
    }
    return std::nullopt;
}

} // namespace levelweft
