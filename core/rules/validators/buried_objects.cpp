#include "core/base/random.h"
#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

#include <QSet>

namespace levelweft {
namespace {

/// A cell, and a height in half cells.
using WallSpot = std::pair<Cell, int>;

WallSpot spotOf(const Grid& grid, Vec3 position) {
    return {grid.cellOf(position), grid.cellAt({grid.heightOf(position) * 2.0, 0}).u};
}

bool mattersInPlay(Role role) {
    return role != Role::Floor && role != Role::Decor && role != Role::Barrier && role != Role::Solid &&
           role != Role::Ladder && role != Role::OneWay && role != Role::Spring && role != Role::Mover;
}

/// The spots of `ids` that also hold an unscaled wall.
QSet<WallSpot> spotsWithPlainWalls(const Inspection& inspection, const ObjectIds& ids) {
    const Level& level = inspection.level;
    QSet<WallSpot> wanted;
    for (const ObjectId id : ids) {
        wanted.insert(spotOf(level.grid, level.objects[id].position));
    }
    QSet<WallSpot> walled;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (inspection.prefabs[object.prefab].role == Role::Solid && !level.grid.isScaled(object)) {
            if (const WallSpot spot = spotOf(level.grid, object.position); wanted.contains(spot)) {
                walled.insert(spot);
            }
        }
    });
    return walled;
}

/// Reports objects that matter in play but stand inside something solid.
void inspectBuriedObjects(const Inspection& inspection, Problems& problems) {
    const Level& level = inspection.level;
    const Grid& grid = level.grid;
    ObjectIds candidates;
    Level scaledWalls{.grid = grid};
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const Role role = inspection.prefabs[object.prefab].role;
        if (role == Role::Solid && grid.isScaled(object)) {
            scaledWalls.objects.append(object);
        } else if (mattersInPlay(role)) {
            candidates.push_back(id);
        }
    });
    if (candidates.empty()) {
        return;
    }
    const QSet<WallSpot> walled = spotsWithPlainWalls(inspection, candidates);
    const SpatialIndex scaled(scaledWalls);
    ObjectIds buried;
    for (const ObjectId id : candidates) {
        const Vec3 position = level.objects[id].position;
        const auto isSameHeight = [&](ObjectId wall) {
            return std::abs(grid.heightOf(scaledWalls.objects[wall].position) - grid.heightOf(position)) <
                   grid.cellSize / 2;
        };
        if (walled.contains(spotOf(grid, position)) ||
            (!scaledWalls.objects.isEmpty() &&
             std::ranges::any_of(scaled.covering(grid.pointOf(position)), isSameHeight))) {
            buried.push_back(id);
        }
    }
    listProblems(problems, buried, "objects are inside walls", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "inside-wall",
                       objectPhrase(level.objects[id]) + " is inside a wall",
                       {id},
                       {},
                       0,
                       removalFix("Remove it", {id})};
    });
}

const Registration<Validator> registration([] { return Validator{80, inspectBuriedObjects, true}; });

} // namespace
} // namespace levelweft
