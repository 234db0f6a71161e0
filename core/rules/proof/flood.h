#pragma once

#include "core/base/progress.h"
#include "core/rules/movement/move_graph.h"

#include <queue>

namespace levelweft {

/// A search outward from some nodes, nearest first. The caller decides what a gain or an exit means.
class Flood {
public:
    /// What to do about a move that gains something or exits.
    enum class Choice { Take, Skip, Stop };
    using Chooser = std::function<Choice(Node from, const Move& move, std::span<const int> gains)>;

    Flood(MoveGraph& graph, Progress progress);

    /// Searches until nothing more can be reached, `choose` stops it, or the allowance is spent. `choose` may
    /// add to `inventory`; the doors that were in the way are then tried again. False when the search was cut
    /// short by the allowance or by cancellation.
    bool run(const std::vector<Node>& starts, Inventory& inventory, const Chooser& choose);

    /// During a run: nothing farther than this is searched from.
    void stopBeyond(std::uint32_t distance) { farthest_ = distance; }

    MoveGraph& graph() const { return graph_; }
    bool reached(Node node) const { return node < marks_.size() && marks_[node].run == run_; }
    std::uint32_t distance(Node node) const { return marks_[node].distance; }
    /// The nodes reached, in order.
    const std::vector<Node>& order() const { return order_; }
    /// The nodes from a start to `node`, both included.
    std::vector<Node> pathTo(Node node) const;

private:
    struct Mark {
        std::uint32_t run = 0;
        std::uint32_t distance = 0;
        Node from = 0;
    };

    void reach(Node node, Node from, std::uint32_t distance);
    std::optional<Node> takeNearest();

    MoveGraph& graph_;
    Progress progress_;
    std::vector<Mark> marks_;
    std::uint32_t run_ = 0;
    std::uint32_t farthest_ = 0;
    std::vector<Node> order_;
    /// Where moves differ in cost, a heap stands in for the plain queue that `order_` is.
    std::size_t expanded_ = 0;
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> heap_;
    bool usesHeap_ = !graph_.isReversible();
    std::vector<Node> retry_;
    Moves moves_;
};

} // namespace levelweft
