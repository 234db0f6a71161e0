#pragma once

#include "core/base/progress.h"
#include "core/rules/movement/move_graph.h"

#include <queue>

namespace levelweft {

/// A search outward from a node, nearest first. The caller decides what a gain or an exit means.
class Flood {
public:
    /// What to do about a move that gains something or exits.
    enum class Choice { Take, Skip, Stop };
    using Chooser = std::function<Choice(Node from, const Move& move, std::span<const int> gains)>;

    Flood(MoveGraph& graph, Progress progress);

    /// Searches until nothing more can be reached, `choose` stops it, or the budget is spent. `choose` may
    /// add to `inventory`; the doors that were in the way are then tried again. What the moves touch is
    /// marked in `touched`. False when the search was cut short by the budget or by cancellation.
    bool run(Node start, Inventory& inventory, const Chooser& choose, std::vector<bool>* touched = nullptr);

    /// Called during a run: nodes farther than `distance` from the start are not expanded.
    void stopBeyond(std::uint32_t distance) { farthest_ = distance; }
    /// Makes later runs expand the node nearest to `goal` first. That finds a way across a level that is too
    /// large to search in full, though not the shortest way.
    void aimAt(std::optional<Cell> goal) { goal_ = goal; }

    MoveGraph& graph() const { return graph_; }
    const Progress& progress() const { return progress_; }
    bool reached(Node node) const { return node < marks_.size() && marks_[node].run == run_; }
    std::uint32_t distance(Node node) const { return marks_[node].distance; }
    /// The nodes reached, in order.
    const std::vector<Node>& order() const { return order_; }
    /// The nodes from the start to `node`, both included.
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
    std::optional<Cell> goal_;
    std::vector<Node> order_;
    std::size_t expanded_ = 0;
    /// When all moves cost the same, `order_` serves as the queue. Otherwise this heap does. Its entries pack
    /// a priority and an index into `queued_`, so ties are broken by order of discovery and never by node
    /// number.
    bool usesHeap_ = false;
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> heap_;
    std::vector<Node> queued_;
    std::vector<Node> retry_;
};

} // namespace levelweft
