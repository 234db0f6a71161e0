#include "core/rules/validators/wide_gaps.h"

#include "core/base/words.h"

#include <unordered_set>

namespace levelweft {
namespace {

struct Gap {
    Node from;
    Cell heading;
    int width;
    /// How many cells higher the far side is.
    int rise;
};

int clearedBy(const GapRules& rules, const Gap& gap) {
    return rules.clearedOnTheLevel / (gap.rise > 0 ? 2 : 1);
}

/// The straight gap from a place to the next standing room, if there is any.
std::optional<Gap> gapAhead(MoveGraph& graph, const GapRules& rules, Node from, Cell heading) {
    constexpr int widestGap = 24;
    Cell cell = graph.cellOf(from) + heading;
    for (int width = 0; width <= widestGap; ++width, cell = cell + heading) {
        for (const int rise : rules.rises) {
            if ((rise == 0 || width > 0) && graph.isStandingRoom(cell + Cell{0, rise})) {
                return Gap{from, heading, width, rise};
            }
        }
        if (rules.isWall(cell)) {
            break;
        }
    }
    return std::nullopt;
}

/// The likeliest gap between a place that can be reached and standing room that cannot.
std::optional<Gap> likeliestGap(const Inspection& inspection, const GapRules& rules) {
    MoveGraph& graph = inspection.analysis->graph();
    const std::vector<Node>& nodes = inspection.analysis->scratch().order();
    const Grid& grid = inspection.level.grid;
    const QPointF exit = grid.pointOf(inspection.level.objects[inspection.roles.exits.front()].position);
    const auto badness = [&](const Gap& gap) {
        const double toExit = (grid.pointOf(graph.positionOf(gap.from)) - exit).manhattanLength();
        return rules.prefersNarrowest ? std::pair<double, double>(gap.width, toExit)
                                      : std::pair<double, double>(toExit, gap.width);
    };
    std::vector<Gap> gaps;
    for (const Node node : nodes) {
        for (const int heading : rules.headings) {
            if (const auto gap = gapAhead(graph, rules, node, headings[heading]);
                gap && gap->width > clearedBy(rules, *gap)) {
                gaps.push_back(*gap);
            }
        }
    }
    std::unordered_set<Cell> reached;
    for (std::size_t at = 0; at < nodes.size() && !gaps.empty(); ++at) {
        reached.insert(graph.cellOf(nodes[at]));
    }
    std::erase_if(gaps, [&](const Gap& gap) {
        return reached.contains(graph.cellOf(gap.from) + gap.heading * (gap.width + 1) + Cell{0, gap.rise});
    });
    return gaps.empty() ? std::nullopt : std::optional(std::ranges::min(gaps, {}, badness));
}

} // namespace

bool blameGap(const Inspection& inspection, const GapRules& rules, Problem& problem) {
    const std::optional<Gap> gap = likeliestGap(inspection, rules);
    if (!gap) {
        return false;
    }
    MoveGraph& graph = inspection.analysis->graph();
    const Grid& grid = inspection.level.grid;
    const int jump = clearedBy(rules, *gap);
    const Vec3 edge = graph.positionOf(gap->from);
    problem.code = "gap-too-wide";
    problem.message += QString(": a gap of %1 is too wide").arg(counted(gap->width, "cell")) +
                       (gap->rise > 0 ? " to jump upward" : QString(", since a jump clears %1").arg(jump));
    problem.place = grid.pointOf(edge) + grid.centerOf(gap->heading) * (gap->width + 1) / 2;
    // The fix extends the ledge with copies of its tile, just far enough for the jump to succeed.
    const Cell ledge = grid.cellOf(edge) + rules.toLedge;
    double nearest = std::numeric_limits<double>::infinity();
    for (const ObjectId id : graph.field().index().inCell(ledge)) {
        Object tile = inspection.level.objects[id];
        const Prefab& prefab = inspection.prefabs[tile.prefab];
        const double apart = std::abs(grid.heightOf(tile.position) - grid.heightOf(edge));
        if (prefab.role == rules.ledge && !prefab.track.exists() && tile.fields.isEmpty() &&
            apart < nearest) {
            nearest = apart;
            Objects added;
            for (Cell cell = ledge; std::ssize(added) < gap->width - jump; added.push_back(tile)) {
                cell = cell + gap->heading;
                tile.position = grid.positionOf(cell, grid.heightOf(tile.position));
            }
            problem.fix = additionFix("Add " + counted(std::ssize(added), "tile"), added);
        }
    }
    return true;
}

} // namespace levelweft
