#include "core/model/space/grid.h"

#include "core/base/decimal.h"
#include "core/model/objects/outline.h"

#include <QtMath>

#include <functional>
#include <numeric>

namespace levelweft {

void sortCells(Cells& cells) {
    if (!std::is_sorted(cells.begin(), cells.end())) {
        std::sort(cells.begin(), cells.end());
    }
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

float wrappedDegrees(double degrees) {
    const float wrapped = typedValue(degrees - 360 * std::floor(degrees / 360));
    return wrapped < 360 ? wrapped : 0;
}

Area unionOf(const std::vector<Area>& areas) {
    return std::accumulate(areas.begin(), areas.end(), Area(), std::mem_fn(&Area::united));
}

bool Grid::isOnGrid(Vec3 position) const {
    const QPointF offset = pointOf(position) - pointOf(positionOf(cellOf(position)));
    return offset.manhattanLength() <= cellSize * 1e-3;
}

Area Grid::scaledFootprint(const Object& object) const {
    const QPointF half = pointOf(object.fields.scale()) * cellSize / 2;
    const double angle = qDegreesToRadians(double{turnOf(object)});
    const double cosine = angle == 0 ? 1 : std::cos(angle);
    const double sine = angle == 0 ? 0 : std::sin(angle);
    const QPointF reach(std::abs(half.x() * cosine) + std::abs(half.y() * sine),
                        std::abs(half.x() * sine) + std::abs(half.y() * cosine));
    const QPointF center = pointOf(object.position);
    return Area::spanning(center - reach, center + reach);
}

Area Grid::outlinedFootprint(const Object& object) const {
    const std::optional<Outline> outline = Outline::of(object, *this);
    return scaledFootprint(object).united(outline && !outline->isBox() ? outline->bounds() : Area());
}

bool Grid::covers(const Object& object, QPointF point, Vec3 scale) const {
    const QPointF half = pointOf(scale) * cellSize / 2;
    const QPointF offset = point - pointOf(object.position);
    const double angle = qDegreesToRadians(double{turnOf(object)});
    return std::abs(offset.x() * std::cos(angle) - offset.y() * std::sin(angle)) <= std::abs(half.x()) &&
           std::abs(offset.x() * std::sin(angle) + offset.y() * std::cos(angle)) <= std::abs(half.y());
}

} // namespace levelweft
