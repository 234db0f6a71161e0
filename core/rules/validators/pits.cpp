#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// By node: whether the exit can be reached from it, or a death, which starts the player again.
std::vector<bool> nodesWithWayOut(Analysis& analysis) {
    const std::vector<Node>& nodes = analysis.reached().order();
    Inventory inventory = analysis.inventory();
    for (int channel = 0; channel < std::ssize(analysis.reach().findsKey); ++channel) {
        if (analysis.reach().findsKey[channel]) {
            inventory.gain(channel);
        }
    }
    // For each node, a linked list of those that lead to it. Entry 0 ends a list.
    std::vector<std::pair<Node, std::size_t>> backward(1);
    std::vector<std::size_t> firstInto(std::ranges::max(nodes) + 1);
    std::vector<Node> pending;
    for (const Node node : nodes) {
        for (const Move& move : analysis.graph().movesFrom(node, inventory).list) {
            if (move.outcome == Move::Arrives && analysis.reached().reached(move.to)) {
                backward.emplace_back(node, std::exchange(firstInto[move.to], backward.size()));
            } else {
                pending.push_back(node);
            }
        }
    }
    std::vector<bool> hasWayOut(firstInto.size());
    while (!pending.empty()) {
        const Node node = pending.back();
        pending.pop_back();
        for (std::size_t at = hasWayOut[node] ? 0 : firstInto[node]; at != 0; at = backward[at].second) {
            pending.push_back(backward[at].first);
        }
        hasWayOut[node] = true;
    }
    return hasWayOut;
}

void inspectPits(const Inspection& inspection, Problems& problems) {
    Analysis* analysis = inspection.analysis;
    if (!analysis || analysis->graph().isOnFoot() || !analysis->route() || !analysis->reach().isComplete) {
        return;
    }
    const std::vector<bool> hasWayOut = nodesWithWayOut(*analysis);
    Cells trapped;
    for (const Node node : analysis->reached().order()) {
        if (!hasWayOut[node] && analysis->graph().isAtRest(node)) {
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
