#include "core/base/words.h"
#include "core/rules/validators/obstacles.h"

namespace levelweft {
namespace {

struct Gap {
    Node from;
    Cell heading;
    int width;
    /// How many cells higher the far side is.
    int rise;
};

/// A width that a jump over such a gap is sure to clear. Jumping upward goes less far, but always half as
/// far.
int clearedBy(const Playfield& field, const Gap& gap) {
    const MovementRules& rules = field.level().rules;
    return field.movement() == Movement::Track ? rules.trackGap : rules.jumpDistance / (gap.rise > 0 ? 2 : 1);
}

/// The narrowest straight gap between a place that can be reached and standing room that cannot.
std::optional<Gap> narrowestGap(Analysis& analysis, const Flood& flood, QPointF exit) {
    constexpr int widestGap = 24;
    MoveGraph& graph = analysis.graph();
    const Grid& grid = analysis.field().grid();
    const bool isTrack = analysis.field().movement() == Movement::Track;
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
                         (!isTrack && width > 0 && rise <= analysis.field().level().rules.jumpHeight)) &&
                        graph.isStandingRoom(cell + Cell{0, rise})) {
                        return cell + Cell{0, rise};
                    }
                }
                return std::nullopt;
            };
            const auto isVoid = [&] {
                return !landing() && !(analysis.field().cells().flags(cell) & CellMap::Solid);
            };
            for (; (isTrack || heading.v == 0) && width <= widestGap && isVoid(); ++width) {
                cell = cell + heading;
            }
            const std::optional<Cell> landed = landing();
            const Gap gap{node, heading, width, landed ? landed->v - cell.v : 0};
            if (landed && width > clearedBy(analysis.field(), gap) && !isReached.contains(*landed) &&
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
    const bool isTrack = graph.field().movement() == Movement::Track;
    const int jump = clearedBy(graph.field(), gap);
    const Vec3 edge = graph.positionOf(gap.from);
    problem.code = "gap-too-wide";
    problem.message += QString(": a gap of %1 is too wide").arg(counted(gap.width, "cell")) +
                       (gap.rise > 0 ? " to jump upward" : QString(", since a jump clears %1").arg(jump));
    problem.place = grid.pointOf(edge) + grid.centerOf(gap.heading) * (gap.width + 1) / 2;
    // The ledge or tile is carried on, just far enough.
    const Cell ledge = grid.cellOf(edge) - Cell{0, isTrack ? 0 : 1};
    for (const ObjectId id : graph.field().index().inCell(ledge)) {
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

} // namespace

void blameGap(const Inspection& inspection, QPointF exit, Problem& problem) {
    if (const std::optional<Gap> gap =
            narrowestGap(*inspection.analysis, inspection.analysis->scratch(), exit)) {
        describeGap(inspection, *gap, problem);
    }
}

} // namespace levelweft
