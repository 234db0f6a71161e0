#pragma once

#include "core/rules/movement/input.h"
#include "core/rules/playfield/playfield.h"

namespace levelweft {

/// A place where the player can be at rest, numbered densely from 0.
using Node = std::uint32_t;

/// One thing that the player can do from a node.
struct Move {
    enum Outcome : std::uint8_t { Arrives, Exits, Dies };

    /// Only for `Arrives`.
    Node to = 0;
    /// Tells the graph which move it is.
    std::uint32_t action = 0;
    /// One for a cell's walk.
    std::uint16_t cost = 1;
    Outcome outcome = Arrives;
    bool jumps = false;
    /// Where its flags are in `Moves::gains`.
    std::uint16_t firstGain = 0;
    std::uint16_t gainCount = 0;
};

struct Moves {
    std::vector<Move> list;
    std::vector<int> gains;
    /// Whether a closed door or gate stopped or changed any of them.
    bool barred = false;

    std::span<const int> gainsOf(const Move& move) const {
        return std::span(gains).subspan(move.firstGain, move.gainCount);
    }
};

/// The inputs that make some moves, and the positions that they pass through.
struct Trail {
    std::vector<Input> inputs;
    std::vector<Vec3> points;
    /// The indexes in `points` at which a portal put the player down.
    std::vector<std::size_t> breaks;
};

/// A movement's rule as nodes and moves for the checker to search. Each move is found by running the same
/// code that the playtest runs.
class MoveGraph {
public:
    MoveGraph(Playfield& field, bool reversible)
        : field_(field), touched_(field.level().objects.slotCount()), isReversible_(reversible) {}
    virtual ~MoveGraph() = default;

    /// The graph for the world's movement.
    static std::unique_ptr<MoveGraph> of(Playfield& field);

    Playfield& field() const { return field_; }
    /// Whether every move is taken to be one that can be walked back, so that taking a key can never do harm.
    /// That makes searches far quicker, and a route that is then followed move by move proves it harmless.
    bool isReversible() const { return isReversible_; }
    /// Makes later searches follow the inventory exactly.
    void doubtReversibility() { isReversible_ = false; }
    /// Whether a key can take a way on foot away, as it does when it makes a portal work that was plain
    /// floor.
    virtual bool canKeysCloseWays() { return false; }
    /// The node of a player put down at `position`, or why there is none.
    virtual Result<Node> nodeAt(Vec3 position) = 0;
    virtual Vec3 positionOf(Node node) = 0;
    Cell cellOf(Node node) { return field_.grid().cellOf(positionOf(node)); }
    /// Whether the player could rest in this cell, were it reached.
    virtual bool isStandingRoom(Cell cell) = 0;
    /// The nodes on each side of a door at `position`; `exitSide` for a side that is the exit.
    static constexpr Node exitSide = std::numeric_limits<Node>::max();
    virtual std::vector<Node> sidesOf(Vec3 position) = 0;

    /// Replaces `moves` with those from `node`. `inventory` is left as it was.
    void findMoves(Node node, Inventory& inventory, Moves& moves);
    /// Makes a move, with its gains, and adds it to `trail`.
    virtual void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) = 0;

    /// By object: whether any move found so far touches it.
    const std::vector<bool>& touched() const { return touched_; }
    /// For keys and switches only, since moves that touch those are always found afresh.
    void forgetTouch(ObjectId id) { touched_[id] = false; }

    /// All searches on a graph share one allowance of work, in nodes visited. Once it is spent, they are
    /// undecided.
    void spend(std::int64_t work) { allowance_ -= work; }
    bool isExhausted() const { return allowance_ < 0; }
    void setAllowance(std::int64_t work) { allowance_ = work; }

protected:
    virtual void addMoves(Node node, Inventory& inventory, Moves& moves) = 0;
    /// Adds a move that was just tried, and takes its gains back out of `inventory`.
    void addMove(Move move, const Events& events, Inventory& inventory, Moves& moves);

private:
    Playfield& field_;
    std::vector<bool> touched_;
    bool isReversible_;
    std::int64_t allowance_ = 0;
};

std::unique_ptr<MoveGraph> walkGraph(Playfield& field);
std::unique_ptr<MoveGraph> jumpGraph(Playfield& field);

} // namespace levelweft
