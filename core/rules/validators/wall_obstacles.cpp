#include "core/base/words.h"
#include "core/generate/ownership.h"
#include "core/rules/movement/walking.h"
#include "core/rules/validators/obstacles.h"

#include <deque>
#include <map>

namespace levelweft {
namespace {

/// The fewest plain walls whose removal joins the spawn to the exit, by a search in which only walls cost.
/// With `among`, only walls in those cells are considered.
ObjectIds wallsInTheWay(const Inspection& inspection, const Cells* among) {
    constexpr std::size_t mostCells = 1'000'000;
    Playfield& field = inspection.analysis->field();
    const Grid& grid = field.grid();
    const Cell start = inspection.analysis->graph().cellOf(inspection.analysis->start());
    const Cell exit = grid.cellOf(inspection.level.objects[inspection.roles.exits.front()].position);
    std::unordered_map<Cell, int> enteredBy;
    for (std::deque<std::pair<Cell, int>> queue = {{start, -1}};
         !queue.empty() && !enteredBy.contains(exit) && enteredBy.size() < mostCells;) {
        const auto [cell, entered] = queue.front();
        queue.pop_front();
        for (int heading = enteredBy.emplace(cell, entered).second ? 0 : 4; heading < 4; ++heading) {
            if (const Cell next = cell + headings[heading];
                field.isInBounds(next) && !enteredBy.contains(next)) {
                const bool costs = isWalledOff(field, cell, heading) || field.isDeadly(next, 0);
                if (!costs || !among || holds(*among, next) ||
                    ((field.cells().flags(next) & CellMap::Solid) == 0 && holds(*among, cell))) {
                    queue.emplace(costs ? queue.end() : queue.begin(), next, heading);
                }
            }
        }
    }
    ObjectIds walls;
    for (Cell cell = exit; enteredBy.contains(cell) && cell != start;
         cell = cell - headings[enteredBy[cell]]) {
        const QPointF edge = grid.centerOf(cell) - grid.centerOf(headings[enteredBy[cell]]) / 2;
        for (const ObjectId id : field.index().candidates(grid.areaOf(cell))) {
            const Object& object = inspection.level.objects[id];
            const Role role = inspection.prefabs[object.prefab].role;
            const bool fills = (role == Role::Solid || role == Role::Hazard) &&
                               grid.cellOf(object.position) == cell &&
                               field.cells().flags(cell) & (CellMap::Solid | CellMap::Hazard);
            if (fills || (role == Role::Barrier &&
                          (grid.pointOf(object.position) - edge).manhattanLength() < grid.cellSize / 4)) {
                walls.push_back(id);
            }
        }
    }
    return walls;
}

/// In a generated level, the wall that broke it is most likely one that the designer put there, unless far
/// fewer others will do.
ObjectIds likeliestWalls(const Inspection& inspection) {
    const Level& level = inspection.level;
    const Cells pinned =
        level.recipes.empty() ? Cells() : ownershipOf(level, inspection.prefabs.palette()).pinned;
    ObjectIds handmade = pinned.empty() ? ObjectIds() : wallsInTheWay(inspection, &pinned);
    if (!handmade.empty() && handmade.size() <= 2) {
        return handmade;
    }
    const ObjectIds fewest = wallsInTheWay(inspection, nullptr);
    return handmade.empty() || (!fewest.empty() && fewest.size() * 2 < handmade.size()) ? fewest : handmade;
}

/// What takes a wall's place: a floor tile like one beside it, unless the cell has a floor or none is beside
/// it.
Object floorFor(const Inspection& inspection, const Object& wall) {
    const Level& level = inspection.level;
    const auto floorIn = [&](Cell cell) {
        for (const ObjectId id : inspection.analysis->field().index().inCell(cell)) {
            if (const Object& tile = level.objects[id];
                inspection.prefabs[tile.prefab].role == Role::Floor && tile.fields.isEmpty()) {
                return tile;
            }
        }
        return Object();
    };
    const Cell cell = level.grid.cellOf(wall.position);
    if (inspection.prefabs[wall.prefab].role != Role::Solid || floorIn(cell).exists()) {
        return {};
    }
    for (const Cell step : headings) {
        if (Object tile = floorIn(cell + step); tile.exists()) {
            tile.position = level.grid.positionOf(cell, level.grid.heightOf(tile.position));
            return tile;
        }
    }
    return {};
}

} // namespace

void blameWalls(const Inspection& inspection, Problem& problem) {
    const Level& level = inspection.level;
    std::map<ObjectId, Object> replacements;
    bool hasHazards = false;
    for (const ObjectId id : likeliestWalls(inspection)) {
        replacements[id] = floorFor(inspection, level.objects[id]);
        hasHazards = hasHazards || inspection.prefabs[level.objects[id].prefab].role == Role::Hazard;
        problem.place = level.grid.pointOf(level.objects[id].position);
    }
    if (const auto count = std::ssize(replacements); count > 0) {
        problem.fix = {hasHazards ? "Clear " + counted(count, "obstacle") : "Open " + counted(count, "wall"),
                       [replacements](Level& edited) {
                           for (const auto& [id, object] : replacements) {
                               edited.objects.set(id, object);
                           }
                       }};
    }
}

} // namespace levelweft
