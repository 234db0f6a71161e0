#pragma once

#include "core/rules/movement/move_graph.h"

#include <deque>

namespace levelweft {

using Zone = std::uint32_t;

/// A move from one zone to another, or out by an exit.
struct Crossing {
    Zone from = 0;
    Zone to = 0;
    /// The node that it ends at.
    Node landing = 0;
    std::optional<ObjectId> exit;
    std::vector<int> gains;
    /// The flag of the first small door that it opens, or -1.
    int smallDoor = -1;
};

struct Crossings {
    std::vector<Crossing> list;
    /// The flags that the crossings depend on and the locks that were in the way, as in `Moves`.
    std::vector<int> consulted;
    ObjectIds closedLocks;
};

/// A graph in which nodes that lead to one another with any inventory are merged into zones, so that a room
/// costs the solver no more than a cell does. A node near a key or a lock is a zone by itself.
class Zones {
public:
    explicit Zones(MoveGraph& graph) : graph_(graph), emptyInventory_(graph.field().roles()) {}

    MoveGraph& graph() const { return graph_; }
    Zone zoneOf(Node node);
    /// The ways out of `zone`, which are valid until the next call. `inventory` is left as it was.
    const Crossings& crossingsFrom(Zone zone, Inventory& inventory);
    /// How many zones and nodes have been met so far.
    std::size_t count() const { return zones_.size(); }
    std::size_t nodeCount() const { return nodeCount_; }

private:
    static constexpr Zone none = std::numeric_limits<Zone>::max();

    struct Entry {
        Node first = 0;
        bool dependsOnInventory = false;
        /// For a zone that does not depend on the inventory: the moves that may leave it, until they are
        /// turned into `crossings`.
        std::vector<Move> moves;
        Crossings crossings;
    };

    Zone& slotOf(Node node);
    void grow(Zone zone);
    void addCrossing(Zone from, const Move& move, std::span<const int> gains, Crossings& crossings);

    MoveGraph& graph_;
    Inventory emptyInventory_;
    std::vector<Zone> byNode_;
    std::deque<Entry> zones_;
    std::size_t nodeCount_ = 0;
    Moves moves_;
    Crossings latest_;
};

} // namespace levelweft
