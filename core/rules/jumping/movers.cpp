#include "core/rules/jumping/movers.h"

#include "core/model/objects/outline.h"

#include <QLineF>

namespace levelweft {
namespace {

constexpr double usualCellsPerSecond = 2;
/// Periods are powers of two, from 2 to 32 seconds.
constexpr double longestPeriodExponent = 5;
/// The share of each leg that a platform waits at either end of a path that is no loop.
constexpr double pause = 0.06;

/// Rounds to the nearest eighth of a cell, since every surface must lie on one.
double toNearestPart(double units) {
    return std::round(std::clamp(units, -6e10, 6e10) / unitsPerPart) * unitsPerPart;
}

double lengthOf(const QPolygonF& path) {
    double length = 0;
    for (qsizetype at = 1; at < path.size(); ++at) {
        length += QLineF(path[at - 1], path[at]).length();
    }
    return length;
}

QPointF pointAlong(const QPolygonF& path, double distance) {
    for (qsizetype at = 1; at < path.size(); ++at) {
        const QLineF side(path[at - 1], path[at]);
        if (distance < side.length()) {
            return side.pointAt(distance / side.length());
        }
        distance -= side.length();
    }
    return path.last();
}

Area areaOfBody(Playfield& field, const Object& object) {
    Area area;
    for (const Figure& figure : field.bodies().figuresOf(object)) {
        const QRectF box = figure.points.boundingRect();
        area = area.united(figure.points.isEmpty() ? field.grid().footprint(figure.box)
                                                   : Area::spanning(box.topLeft(), box.bottomRight()));
    }
    return area;
}

} // namespace

QPolygonF pathOfMover(const Object& mover, const Level& level, const IdTable& ids) {
    const std::optional<ObjectId> named = ids.find(mover.fields.value("path").value_or(QString()));
    const std::optional<Outline> outline = Outline::of(named ? level.objects[*named] : mover, level.grid);
    return outline && (named || !outline->isBox()) ? outline->line()
                                                   : QPolygonF({level.grid.pointOf(mover.position)});
}

double numberProperty(const Object& object, const Prefab& prefab, const QString& name, double otherwise) {
    const QString text = valueOrDefault(object.fields, prefab.properties, name);
    return parseDecimal(text.toStdString()).value_or(otherwise);
}

Movers::Movers(Playfield& field) {
    if (field.roles().movers.empty()) {
        return;
    }
    const Level& level = field.level();
    const IdTable ids(level.objects);
    const double unit = level.grid.cellSize / unitsPerCell;
    const auto inUnits = [&](double coordinate) {
        return static_cast<std::int64_t>(toNearestPart(coordinate / unit)) + unitsPerCell / 2;
    };
    for (const ObjectId id : field.roles().movers) {
        const Object& object = level.objects[id];
        const Area body = areaOfBody(field, object);
        Mover& mover =
            movers_.emplace_back(Mover{id, {inUnits(body.left), inUnits(body.right), inUnits(body.top)}});
        mover.path =
            QTransform::fromScale(1 / unit, 1 / unit)
                .map(pathOfMover(object, level, ids).translated(-level.grid.pointOf(object.position)));
        const double roundTrip = lengthOf(mover.path) / unitsPerCell * (mover.path.isClosed() ? 1 : 2);
        const double wanted = numberProperty(object, field.bodies().prefabOf(object), "period",
                                             roundTrip / usualCellsPerSecond);
        mover.period = ticksPerSecond
                       << std::lround(std::min(std::log2(std::max(wanted, 2.0)), longestPeriodExponent));
        cycle_ = std::max(cycle_, mover.period);
        for (qsizetype at = 0; at < mover.path.size(); ++at) {
            const Area side = Area::spanning(mover.path[at], mover.path[std::max<qsizetype>(at - 1, 0)]);
            const auto cellOf = [](std::int64_t start, double shift) {
                return static_cast<int>((start + static_cast<std::int64_t>(toNearestPart(shift))) >> 6);
            };
            mover.sweep.push_back(
                {{cellOf(mover.placed.left, side.left), cellOf(mover.placed.top - 1, side.bottom)},
                 {cellOf(mover.placed.right - 1, side.right), cellOf(mover.placed.top, side.top)}});
        }
    }
}

void Movers::computeShifts(Mover& mover) {
    const double length = lengthOf(mover.path);
    mover.shifts.reserve(mover.period);
    for (int tick = 0; tick < mover.period; ++tick) {
        const double share = static_cast<double>(tick) / mover.period;
        const double outAndBack =
            std::clamp((1 - std::abs(1 - 2 * share) - pause) / (1 - 2 * pause), 0.0, 1.0);
        const QPointF point = pointAlong(mover.path, length * (mover.path.isClosed() ? share : outAndBack));
        mover.shifts.emplace_back(toNearestPart(point.x()) / unitsPerCell,
                                  toNearestPart(point.y()) / unitsPerCell);
    }
}

QPointF Movers::shiftAt(int mover, int tick) {
    Mover& own = movers_[mover];
    if (own.shifts.empty()) {
        computeShifts(own);
    }
    return own.shifts[tick % own.period];
}

Movers::Deck Movers::deckAt(int mover, int tick) {
    const QPointF shift = shiftAt(mover, tick) * unitsPerCell;
    const auto across = static_cast<std::int64_t>(shift.x());
    const Deck& placed = movers_[mover].placed;
    return {placed.left + across, placed.right + across, placed.top + static_cast<std::int64_t>(shift.y())};
}

} // namespace levelweft
