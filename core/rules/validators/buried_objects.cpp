#include "core/base/hash_set.h"
#include "core/base/random.h"
#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

std::uint64_t spotOf(const Grid& grid, Vec3 position) {
    const Cell cell = grid.cellOf(position);
    return hashOf(cell.u, cell.v, grid.cellAt({grid.heightOf(position) * 2.0, 0}).u);
}

bool mattersInPlay(Role role) {
    return role != Role::Floor && role != Role::Decor && role != Role::Barrier && role != Role::Solid &&
           role != Role::Ladder && role != Role::OneWay && role != Role::Spring && role != Role::Mover;
}

/// Spots that hold an unscaled wall: all those of `ids` that do, and a few more.
HashSet spotsWithPlainWalls(const Inspection& inspection, const ObjectIds& ids) {
    const Level& level = inspection.level;
    HashSieve wanted(ids.size() + 1000);
    for (const ObjectId id : ids) {
        wanted.insert(spotOf(level.grid, level.objects[id].position));
    }
    ObjectIds walls = level.objects.idsWhere(
        [&](const Object& object) { return wanted.mayContain(spotOf(level.grid, object.position)); });
    std::erase_if(walls, [&](ObjectId id) {
        return inspection.prefabs[level.objects[id].prefab].role != Role::Solid ||
               level.grid.isScaled(level.objects[id]);
    });
    HashSet spots;
    for (const ObjectId id : walls) {
        spots.insert(spotOf(level.grid, level.objects[id].position));
    }
    return spots;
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
    const HashSet walled = spotsWithPlainWalls(inspection, candidates);
    const SpatialIndex scaled(scaledWalls);
    ObjectIds buried;
    for (const ObjectId id : candidates) {
        const Vec3 position = level.objects[id].position;
        const auto isLevelWith = [&](ObjectId wall) {
            return std::abs(grid.heightOf(scaledWalls.objects[wall].position) - grid.heightOf(position)) <
                   grid.cellSize / 2;
        };
        if (walled.contains(spotOf(grid, position)) ||
            (!scaledWalls.objects.isEmpty() &&
             std::ranges::any_of(scaled.covering(grid.pointOf(position)), isLevelWith))) {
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
