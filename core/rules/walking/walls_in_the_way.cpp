#include "core/rules/walking/walls_in_the_way.h"

#include "core/base/words.h"
#include "core/generate/edits/ownership.h"

#include <deque>
#include <map>

namespace levelweft {
namespace {

/// One step of a search that walks through walls.
struct Breach {
    Footing footing;
    /// The index of the step before, and the way from there.
    int parent = -1;
    int heading = 0;
    /// Whether a wall or a hazard fills the cell, and whether a thin wall is on the way in.
    bool isFilled = false;
    bool isWalled = false;
};

/// The step from `from` toward `heading`. Empty if even removing walls would not make a way.
std::optional<Breach> breachFrom(WalkingField& field, Footing from, int heading) {
    StoreyMap& map = field.map();
    const Cell cell = from.cell + headings[heading];
    const Node here = map.placeNear(from.cell, from.height);
    const Node walked = here == StoreyMap::noPlace ? here : map.waysInto(here, heading, cell).usual;
    const Node there = walked == StoreyMap::noPlace ? map.placeNear(cell, from.height) : walked;
    Breach step{{cell, from.height},
                -1,
                heading,
                true,
                here != StoreyMap::noPlace && (map[here].walledSides >> heading & 1U) != 0};
    if (there == StoreyMap::noPlace) {
        return map.hasWall(cell) ? std::optional(step) : std::nullopt;
    }
    step.footing.height = map[there].height;
    step.isFilled = (map[there].flags & (StoreyMap::InWall | StoreyMap::Hazard)) != 0;
    step.isWalled = walked == StoreyMap::noPlace &&
                    (step.isWalled || (map[there].walledSides >> opposite(heading) & 1U) != 0);
    const bool isWallsFault =
        walked != StoreyMap::noPlace || here == StoreyMap::noPlace || step.isFilled || step.isWalled;
    return isWallsFault && !(map[there].flags & (StoreyMap::Steep | StoreyMap::UnderWater))
               ? std::optional(step)
               : std::nullopt;
}

/// Adds the plain walls and the hazards that a step goes through.
void addBreached(WalkingField& field, const Breach& step, ObjectIds& walls) {
    const Grid& grid = field.grid();
    const auto [cell, height] = step.footing;
    const QPointF edge = grid.centerOf(cell) - grid.centerOf(headings[step.heading]) / 2;
    for (const ObjectId id : field.index().candidates(grid.areaOf(cell))) {
        const Object& object = field.level().objects[id];
        const Role role = field.bodies().prefabOf(object).role;
        const float above = field.bodies().heightOf(object.position) - height;
        const bool fills = step.isFilled && (role == Role::Solid || role == Role::Hazard) &&
                           grid.cellOf(object.position) == cell;
        const bool closes = step.isWalled && (role == Role::Barrier || role == Role::Solid) &&
                            (grid.pointOf(object.position) - edge).manhattanLength() < grid.cellSize / 4;
        if ((fills || closes) && above > -mostDepthInFloor(grid) && above < field.bodies().headroom()) {
            walls.push_back(id);
        }
    }
}

/// The fewest plain walls whose removal joins the spawn to the exit, by a search in which only walls cost.
/// With `among`, only walls in those cells are considered.
ObjectIds wallsInTheWay(WalkingField& field, const Inspection& inspection, const Cells* among) {
    // The search goes cell by cell, so in a large, empty level it is limited to the area round the spawn.
    const std::size_t mostSteps = field.isSparse() ? 20'000 : 1'000'000;
    const Grid& grid = field.grid();
    const Node start = inspection.analysis->start();
    const Footing exit = field.footingAt(inspection.level.objects[inspection.roles.exits.front()].position);
    std::vector<Breach> steps;
    std::unordered_multimap<Cell, float> seen;
    const auto isAt = [&](Footing footing, Cell cell, float height) {
        return footing.cell == cell && std::abs(footing.height - height) <= grid.cellSize;
    };
    bool hasArrived = false;
    for (std::deque<Breach> queue = {{{field.map().cellOf(start), field.map()[start].height}}};
         !queue.empty() && !hasArrived && steps.size() < mostSteps;) {
        const Breach step = queue.front();
        queue.pop_front();
        const Cell cell = step.footing.cell;
        const auto [first, end] = seen.equal_range(cell);
        if (std::any_of(first, end,
                        [&](const auto& entry) { return isAt(step.footing, cell, entry.second); })) {
            continue;
        }
        seen.emplace(cell, step.footing.height);
        steps.push_back(step);
        hasArrived = isAt(step.footing, exit.cell, exit.height);
        for (int heading = 0; heading < 4; ++heading) {
            std::optional<Breach> next = breachFrom(field, step.footing, heading);
            const bool costs = next && (next->isFilled || next->isWalled);
            if (next && (!costs || !among || holds(*among, next->footing.cell) ||
                         (!next->isFilled && holds(*among, cell)))) {
                next->parent = static_cast<int>(steps.size()) - 1;
                queue.insert(costs ? queue.end() : queue.begin(), *next);
            }
        }
    }
    ObjectIds walls;
    for (int at = hasArrived ? static_cast<int>(steps.size()) - 1 : 0; at > 0; at = steps[at].parent) {
        if (steps[at].isFilled || steps[at].isWalled) {
            addBreached(field, steps[at], walls);
        }
    }
    return walls;
}

/// In a generated level, the wall that broke it is most likely one that the designer put there, unless far
/// fewer others will do.
ObjectIds likeliestWalls(WalkingField& field, const Inspection& inspection) {
    const Level& level = inspection.level;
    const Cells pinned =
        level.recipes.empty() ? Cells() : ownershipOf(level, inspection.prefabs.palette()).pinned;
    ObjectIds handmade = pinned.empty() ? ObjectIds() : wallsInTheWay(field, inspection, &pinned);
    if (!handmade.empty() && handmade.size() <= 2) {
        return handmade;
    }
    const ObjectIds fewest = wallsInTheWay(field, inspection, nullptr);
    return handmade.empty() || (!fewest.empty() && fewest.size() * 2 < handmade.size()) ? fewest : handmade;
}

/// The floor tile that replaces a removed wall, copied from a neighbor. It is a null object if the cell
/// already has a floor, or if no neighbor has one.
Object floorFor(const Inspection& inspection, const Object& wall) {
    const Level& level = inspection.level;
    const auto floorIn = [&](Cell cell) {
        for (const ObjectId id : inspection.analysis->field().index().inCell(cell)) {
            if (const Object& tile = level.objects[id];
                inspection.prefabs[tile.prefab].role == Role::Floor && tile.fields.isEmpty() &&
                std::abs(level.grid.heightOf(tile.position) - level.grid.heightOf(wall.position)) <
                    mostHeightAboveFloor(level.grid)) {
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

bool blameWalls(WalkingField& field, const Inspection& inspection, Problem& problem) {
    const Level& level = inspection.level;
    std::map<ObjectId, Object> replacements;
    bool hasHazards = false;
    for (const ObjectId id : likeliestWalls(field, inspection)) {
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
    return !replacements.empty();
}

} // namespace levelweft
