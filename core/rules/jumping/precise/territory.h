#pragma once

#include "core/base/progress.h"
#include "core/rules/jumping/body_graph.h"

#include <set>
#include <unordered_set>

namespace levelweft {

/// The nodes that a graph's moves lead to from a start. Unlike a `Flood`, it can grow when a move is added.
class Territory {
public:
    enum class Keys {
        /// The inventory stays as it was given.
        Ignored,
        /// Like `Ignored`, but no move that takes a lock's key is followed.
        Avoided,
        /// Each key that is found opens its doors in a second inventory, and the moves of both are followed.
        Taken,
    };

    Territory(BodyGraph& graph, Node start, const Inventory& inventory, Keys keys, Progress progress);

    /// Follows the moves from `node` again, and those from every new node that they lead to.
    void spreadFrom(Node node);

    /// In the order in which they were found.
    const std::vector<Node>& nodes() const { return nodes_; }
    bool contains(Node node) const { return node < isMember_.size() && isMember_[node]; }
    /// The cells in which the player stands or is thrown by a spring.
    const std::unordered_set<Cell>& cells() const { return cells_; }
    int highestRow() const { return highestRow_; }
    /// The inventory as it was given, without small keys, and the one with every door open that can be.
    const Inventory& shut() const { return shut_; }
    const Inventory& open() const { return open_; }
    /// Whether a move leaves by this exit, or takes this key.
    bool reaches(ObjectId goal) const;
    bool reachesAnExit() const { return !exits_.empty(); }
    bool avoidsKeys() const { return keys_ == Keys::Avoided; }
    bool standsOnLock() const { return standsOnLock_; }
    /// The nodes from which the moves of `shut` lead back to the start, which is the first of them.
    std::vector<Node> room();

private:
    bool isFollowed(const Moves& moves, const Move& move) const {
        return move.outcome != Move::Dies && !(avoidsKeys() && graph_.opensLocks(moves.gainsOf(move)));
    }
    void add(Node node);
    void follow(const Moves& moves);
    void take(int flag);

    BodyGraph& graph_;
    Keys keys_;
    Progress progress_;
    Inventory shut_;
    Inventory open_;
    std::vector<Node> nodes_;
    std::vector<bool> isMember_;
    std::unordered_set<Cell> cells_;
    int highestRow_ = std::numeric_limits<int>::min();
    std::vector<Node> pending_;
    /// The nodes from which a closed lock was met.
    std::vector<Node> barred_;
    /// By flag.
    std::vector<bool> isTaken_;
    std::set<ObjectId> exits_;
    bool standsOnLock_ = false;
};

} // namespace levelweft
