#include "core/base/hash_set.h"
#include "core/base/random.h"
#include "core/base/registry.h"
#include "core/rules/analysis.h"

namespace levelweft {
namespace {

std::uint64_t spotOf(const Grid& grid, Vec3 position) {
    const Cell cell = grid.cellOf(position);
    return hashOf(cell.u, cell.v, grid.cellAt({grid.heightOf(position) * 2.0, 0}).u);
}

/// Reports objects that matter in play but stand inside something solid.
void inspect(const Inspection& inspection, Problems& problems) {
    const Level& level = inspection.level;
    const Grid& grid = level.grid;
    ObjectIds candidates;
    ObjectIds plainWalls;
    Level scaledWalls{.grid = grid};
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const Role role = inspection.prefabs[object.prefab].role;
        if (role == Role::Solid && grid.isScaled(object)) {
            scaledWalls.objects.append(object);
        } else if (role != Role::Floor && role != Role::Decor && role != Role::Barrier) {
            (role == Role::Solid ? plainWalls : candidates).push_back(id);
        }
    });
    if (candidates.empty()) {
        return;
    }
    const auto spotsOf = [&](const ObjectIds& ids) {
        std::vector<std::uint64_t> spots(ids.size());
        std::ranges::transform(ids, spots.begin(),
                               [&](ObjectId id) { return spotOf(grid, level.objects[id].position); });
        return spots;
    };
    HashSet walls(plainWalls.size());
    walls.insert(spotsOf(plainWalls));
    const std::vector<bool> isInPlainWall = walls.contains(spotsOf(candidates));
    const SpatialIndex scaled(scaledWalls);
    ObjectIds buried;
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        const Vec3 position = level.objects[candidates[at]].position;
        const auto isLevelWith = [&](ObjectId wall) {
            return std::abs(grid.heightOf(scaledWalls.objects[wall].position) - grid.heightOf(position)) <
                   grid.cellSize / 2;
        };
        if (isInPlainWall[at] ||
            (!scaledWalls.objects.isEmpty() &&
             std::ranges::any_of(scaled.covering(grid.pointOf(position)), isLevelWith))) {
            buried.push_back(candidates[at]);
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

const Registration<Validator> registration([] { return Validator{80, inspect}; });

} // namespace
} // namespace levelweft
