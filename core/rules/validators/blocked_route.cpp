#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/generate/pins.h"
#include "core/rules/analysis.h"
#include "core/rules/walking.h"

#include <deque>

namespace levelweft {
namespace {

/// The node that gets closest to the exit.
Node closestApproach(Analysis& analysis, const Flood& flood, QPointF exit) {
    return std::ranges::min(flood.order(), {}, [&](Node node) {
        const QPointF offset = analysis.world().grid().pointOf(analysis.graph().positionOf(node)) - exit;
        return QPointF::dotProduct(offset, offset);
    });
}

/// The fewest plain walls whose removal joins the spawn to the exit, by a search in which only walls cost.
/// With `among`, only walls in those cells are considered.
ObjectIds wallsInTheWay(const Inspection& inspection, const Cells* among) {
    constexpr std::size_t mostCells = 1'000'000;
    World& world = inspection.analysis->world();
    const Grid& grid = world.grid();
    const Cell start = inspection.analysis->graph().cellOf(inspection.analysis->start());
    const Cell exit = grid.cellOf(inspection.level.objects[inspection.cast.exits.front()].position);
    std::unordered_map<Cell, int> enteredBy;
    for (std::deque<std::pair<Cell, int>> queue = {{start, -1}};
         !queue.empty() && !enteredBy.contains(exit) && enteredBy.size() < mostCells;) {
        const auto [cell, entered] = queue.front();
        queue.pop_front();
        for (int heading = enteredBy.emplace(cell, entered).second ? 0 : 4; heading < 4; ++heading) {
            if (const Cell next = cell + headings[heading];
                world.isInBounds(next) && !enteredBy.contains(next)) {
                const bool costs = isWalledOff(world, cell, heading) || world.isDeadly(next, 0);
                if (!costs || !among || holds(*among, next) ||
                    ((world.cells().flags(next) & CellMap::Solid) == 0 && holds(*among, cell))) {
                    queue.emplace(costs ? queue.end() : queue.begin(), next, heading);
                }
            }
        }
    }
    ObjectIds walls;
    for (Cell cell = exit; enteredBy.contains(cell) && cell != start;
         cell = cell - headings[enteredBy[cell]]) {
        const QPointF edge = grid.centerOf(cell) - grid.centerOf(headings[enteredBy[cell]]) / 2;
        for (const ObjectId id : world.index().candidates(grid.areaOf(cell))) {
            const Object& object = inspection.level.objects[id];
            const Role role = inspection.prefabs[object.prefab].role;
            const bool fills = (role == Role::Solid || role == Role::Hazard) &&
                               grid.cellOf(object.position) == cell &&
                               world.cells().flags(cell) & (CellMap::Solid | CellMap::Hazard);
            if (fills || (role == Role::Barrier &&
                          (grid.pointOf(object.position) - edge).manhattanLength() < grid.cellSize / 4)) {
                walls.push_back(id);
            }
        }
    }
    return walls;
}

/// In a generated level, the wall that broke it is most likely one that the designer put there.
ObjectIds likeliestWalls(const Inspection& inspection) {
    const Level& level = inspection.level;
    const Cells pinned = level.recipe ? ownershipOf(level, level.grid).pinned : Cells();
    const ObjectIds handmade = pinned.empty() ? ObjectIds() : wallsInTheWay(inspection, &pinned);
    return handmade.empty() ? wallsInTheWay(inspection, nullptr) : handmade;
}

struct Gap {
    Node from;
    Cell heading;
    int width;
    /// How many cells higher the far side is.
    int rise;
};

/// A width that a jump over such a gap is sure to clear. Jumping upward goes less far, but always half as
/// far.
int clearedBy(const World& world, const Gap& gap) {
    const MovementRules& rules = world.level().rules;
    return world.movement() == Movement::Track ? rules.trackGap : rules.jumpDistance / (gap.rise > 0 ? 2 : 1);
}

/// The narrowest straight gap between a place that can be reached and standing room that cannot.
std::optional<Gap> narrowestGap(Analysis& analysis, const Flood& flood, QPointF exit) {
    constexpr int widestGap = 24;
    MoveGraph& graph = analysis.graph();
    const Grid& grid = analysis.world().grid();
    const bool isTrack = analysis.world().movement() == Movement::Track;
    std::unordered_map<Cell, bool> isReached;
    for (const Node node : flood.order()) {
        isReached[graph.cellOf(node)] = true;
    }
    std::optional<Gap> best;
    const auto badness = [&](const Gap& gap) {
        const double toExit = (grid.pointOf(graph.positionOf(gap.from)) - exit).manhattanLength();
        return isTrack ? std::pair<double, double>(gap.width, toExit)
                       : std::pair<double, double>(toExit, gap.width);
    };
    for (const Node node : flood.order()) {
        for (const Cell heading : headings) {
            Cell cell = graph.cellOf(node) + heading;
            int width = 0;
            // The far side of a platformer's gap may be somewhat higher or lower.
            const auto landing = [&]() -> std::optional<Cell> {
                for (const int rise : {0, 1, -1, 2, -2, 3, -3}) {
                    if ((rise == 0 ||
                         (!isTrack && width > 0 && rise <= analysis.world().level().rules.jumpHeight)) &&
                        graph.isStandingRoom(cell + Cell{0, rise})) {
                        return cell + Cell{0, rise};
                    }
                }
                return std::nullopt;
            };
            const auto isVoid = [&] {
                return !landing() && !(analysis.world().cells().flags(cell) & CellMap::Solid);
            };
            for (; (isTrack || heading.v == 0) && width <= widestGap && isVoid(); ++width) {
                cell = cell + heading;
            }
            const std::optional<Cell> landed = landing();
            const Gap gap{node, heading, width, landed ? landed->v - cell.v : 0};
            if (landed && width > clearedBy(analysis.world(), gap) && !isReached.contains(*landed) &&
                (!best || badness(gap) < badness(*best))) {
                best = gap;
            }
        }
    }
    return best;
}

void describeGap(const Inspection& inspection, const Gap& gap, Problem& problem) {
    MoveGraph& graph = inspection.analysis->graph();
    const Grid& grid = inspection.level.grid;
    const bool isTrack = graph.world().movement() == Movement::Track;
    const int jump = clearedBy(graph.world(), gap);
    const Vec3 edge = graph.positionOf(gap.from);
    problem.code = "gap-too-wide";
    problem.message += QString(": a gap of %1 is too wide").arg(counted(gap.width, "cell")) +
                       (gap.rise > 0 ? " to jump upward" : QString(", since a jump clears %1").arg(jump));
    problem.place = grid.pointOf(edge) + grid.centerOf(gap.heading) * (gap.width + 1) / 2;
    // The ledge or tile is carried on, just far enough.
    const Cell ledge = grid.cellOf(edge) - Cell{0, isTrack ? 0 : 1};
    for (const ObjectId id : graph.world().index().inCell(ledge)) {
        Object tile = inspection.level.objects[id];
        if (inspection.prefabs[tile.prefab].role == (isTrack ? Role::Floor : Role::Solid) &&
            tile.fields.isEmpty()) {
            Objects added;
            for (Cell cell = ledge; std::ssize(added) < gap.width - jump; added.push_back(tile)) {
                cell = cell + gap.heading;
                tile.position = grid.positionOf(cell, grid.heightOf(isTrack ? edge : tile.position));
            }
            problem.fix = additionFix("Add " + counted(std::ssize(added), "tile"), added);
        }
    }
}

/// Reports an exit that cannot be reached even with every door open.
void inspect(const Inspection& inspection, Problems& problems) {
    Analysis* analysis = inspection.analysis;
    if (!analysis || analysis->reach().findsExit || !analysis->reach().isComplete) {
        return;
    }
    const Reach open = analysis->suppose({.open = std::vector<bool>(inspection.cast.channels.size(), true)});
    if (open.findsExit || !open.isComplete) {
        return;
    }
    const ObjectId exit = inspection.cast.exits.front();
    const Grid& grid = inspection.level.grid;
    const QPointF exitPoint = grid.pointOf(inspection.level.objects[exit].position);
    Problem problem{Severity::Error, "no-route", "there is no route from the spawn to the exit", {exit}};
    problem.place = grid.pointOf(
        analysis->graph().positionOf(closestApproach(*analysis, analysis->scratch(), exitPoint)));
    if (analysis->world().movement() != Movement::TopDown) {
        if (const std::optional<Gap> gap = narrowestGap(*analysis, analysis->scratch(), exitPoint)) {
            describeGap(inspection, *gap, problem);
        }
    } else if (const ObjectIds walls = likeliestWalls(inspection); !walls.empty()) {
        problem.place = grid.pointOf(inspection.level.objects[walls.back()].position);
        problem.fix = removalFix("Open " + counted(std::ssize(walls), "wall"), walls);
    }
    problems.push_back(problem);
}

const Registration<Validator> registration([] { return Validator{10, inspect}; });

} // namespace
} // namespace levelweft
