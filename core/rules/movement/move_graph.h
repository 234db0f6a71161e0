#pragma once

#include "core/rules/playfield/playfield.h"

namespace levelweft {

struct PreciseFindings;
struct PreciseQuery;

/// A state of the player between moves, numbered densely from 0.
using Node = std::uint32_t;

/// One thing that the player can do from a node.
struct Move {
    enum Outcome : std::uint8_t { Arrives, Exits, Dies };

    /// The node that the move arrives at or, if the outcome is `Exits`, the exit's object id.
    Node to = 0;
    /// Identifies the move to `MoveGraph::follow`. Its meaning is private to each graph.
    std::uint32_t action = 0;
    /// Walking one cell costs 1.
    std::uint16_t cost = 1;
    Outcome outcome = Arrives;
    bool jumps = false;
    /// The range of `Moves::gains` that lists the flags that this move sets.
    std::uint16_t firstGain = 0;
    std::uint16_t gainCount = 0;
};

/// All the moves from one node.
struct Moves {
    std::vector<Move> list;
    std::vector<int> gains;
    /// As in `Events`, for all of the moves together.
    std::vector<int> consulted;
    ObjectIds touched;
    ObjectIds closedLocks;

    std::span<const int> gainsOf(const Move& move) const {
        return {gains.data() + move.firstGain, move.gainCount};
    }
    void clear();
    /// Adds a move that was just tried, and takes its gains back out of `inventory`.
    void add(Move move, const Events& events, Inventory& inventory);
    /// Records what an attempt consulted and touched, without adding a move.
    void note(const Events& events);
};

/// The inputs that make some moves, and the positions that they pass through.
struct Trail {
    std::vector<Input> inputs;
    std::vector<Vec3> points;
    /// The indexes in `points` at which a portal put the player down.
    std::vector<std::size_t> breaks;
    /// The index in `inputs` of the last tick before which the player could have waited.
    std::size_t lastRest = 0;
    /// How many of the inputs only wait for a mover.
    std::size_t waits = 0;
};

/// A way of moving, presented as nodes and moves for the checker to search. Each move is found by running the
/// same code that the playtest runs.
class MoveGraph {
public:
    MoveGraph(Playfield& field, bool isOnFoot) : field_(field), isOnFoot_(isOnFoot) {}
    MoveGraph(const MoveGraph&) = delete;
    MoveGraph& operator=(const MoveGraph&) = delete;
    virtual ~MoveGraph() = default;

    Playfield& field() const { return field_; }
    /// Whether moves are steps, which cost about the same and can nearly always be walked back.
    bool isOnFoot() const { return isOnFoot_; }
    /// Whether taking a key can remove a route, as when the closed door was something to stand on.
    virtual bool canKeysCloseWays() = 0;
    /// Looks for ways toward the query's goals that the usual moves miss, and adds them as moves. It sets its
    /// own budget. A graph whose usual moves miss nothing finds none.
    virtual PreciseFindings addPreciseMoves(const PreciseQuery& query);
    /// Goes back to the usual moves alone.
    virtual void forgetPreciseMoves() {}
    /// The budget for the first search.
    virtual std::int64_t budgetForOneSearch() const;
    /// The budget that the searches after the first share, given how many nodes the first one reached.
    virtual std::int64_t budgetForLaterSearches(std::int64_t reachedNodes) const {
        return std::max(budgetForOneSearch() * 4, reachedNodes * 60);
    }

    /// The node of a player put down at `position`, or why there is none.
    virtual Result<Node> nodeAt(Vec3 position) = 0;
    virtual Vec3 positionOf(Node node) = 0;
    Cell cellOf(Node node) { return field_.grid().cellOf(positionOf(node)); }
    /// Whether the player stands there, and does not just pass by.
    virtual bool isAtRest(Node /*node*/) { return true; }
    /// How much higher `to` is than `from`. It is 0 between two places on terrain, which is all one storey.
    virtual float riseBetween(Node /*from*/, Node /*to*/) { return 0; }
    /// The position at which a quick fix could put a key at this node. Empty if the place is occupied.
    virtual std::optional<Vec3> spotForItem(Node node) = 0;
    /// Whether the player could rest in this cell, were it reached.
    virtual bool isStandingRoom(Cell cell) = 0;
    /// The nodes on each side of a door at `position`; `exitSide` for a side that is the exit.
    static constexpr Node exitSide = std::numeric_limits<Node>::max();
    virtual std::vector<Node> sidesOf(Vec3 position) = 0;

    /// The moves from `node`, which are valid until the next call. `inventory` is left as it was.
    const Moves& movesFrom(Node node, Inventory& inventory) {
        spend(1);
        return findMoves(node, inventory);
    }
    /// Makes a move, with its gains, and adds it to `trail`.
    virtual void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) = 0;

    /// All searches on a graph draw on one budget of work, counted in nodes visited. Once it is spent, they
    /// stop with an incomplete result.
    void spend(std::int64_t work) { budget_ -= work; }
    bool isExhausted() const { return budget_ < 0; }
    void setBudget(std::int64_t work) { budget_ = work; }

protected:
    virtual const Moves& findMoves(Node node, Inventory& inventory) = 0;

private:
    Playfield& field_;
    bool isOnFoot_;
    std::int64_t budget_ = 0;
};

} // namespace levelweft
