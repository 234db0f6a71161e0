#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// By node: whether the exit can be reached from it, or a death, which starts the player again.
std::vector<bool> nodesWithWayOut(Analysis& analysis) {
    const std::vector<Node>& nodes = analysis.reached().order();
    Inventory inventory(analysis.field().roles());
    for (int channel = 0; channel < std::ssize(analysis.reach().findsKey); ++channel) {
        if (analysis.reach().findsKey[channel]) {
            inventory.gain(channel);
        }
    }
    std::vector<std::pair<Node, Node>> backward;
    std::vector<Node> pending;
    Moves moves;
    for (const Node node : nodes) {
        analysis.graph().findMoves(node, inventory, moves);
        for (const Move& move : moves.list) {
            if (move.outcome == Move::Arrives && analysis.reached().reached(move.to)) {
                backward.emplace_back(move.to, node);
            } else {
                pending.push_back(node);
            }
        }
    }
    std::ranges::sort(backward);
    std::vector<bool> hasWayOut(std::ranges::max(nodes) + 1);
    while (!pending.empty()) {
        const Node node = pending.back();
        pending.pop_back();
        if (!hasWayOut[node]) {
            hasWayOut[node] = true;
            for (const auto& [to, from] :
                 std::ranges::equal_range(backward, node, {}, &std::pair<Node, Node>::first)) {
                pending.push_back(from);
            }
        }
    }
    return hasWayOut;
}

void inspectPits(const Inspection& inspection, Problems& problems) {
    Analysis* analysis = inspection.analysis;
    if (!analysis || analysis->field().movement() != Movement::Platformer || !analysis->solution().plan ||
        !analysis->reach().isComplete) {
        return;
    }
    const std::vector<bool> hasWayOut = nodesWithWayOut(*analysis);
    Cells trapped;
    for (const Node node : analysis->reached().order()) {
        if (!hasWayOut[node]) {
            trapped.push_back(analysis->graph().cellOf(node));
        }
    }
    sortCells(trapped);
    // One problem for each run of floor, up to the usual number.
    for (std::size_t first = 0, end = 1, listed = 0; first < trapped.size() && listed < mostListed;
         first = end++, ++listed) {
        while (end < trapped.size() && trapped[end] == trapped[end - 1] + Cell{1, 0}) {
            ++end;
        }
        const Grid& grid = inspection.level.grid;
        const Vec3 middle = grid.positionOf(trapped[(first + end) / 2]);
        problems.push_back({Severity::Warning,
                            "pit",
                            "a pit at " + positionPhrase(middle) + " has no way out",
                            {},
                            grid.pointOf(middle)});
    }
}

const Registration<Validator> registration([] { return Validator{55, inspectPits}; });

} // namespace
} // namespace levelweft
