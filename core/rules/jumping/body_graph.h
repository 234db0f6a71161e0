#pragma once

#include "core/rules/jumping/jumping_field.h"
#include "core/rules/movement/move_graph.h"

namespace levelweft {

/// Gives each distinct `Body` a node number, in the order in which they are first seen.
class BodyTable {
public:
    Node nodeOf(const Body& body);
    const Body& operator[](Node node) const { return bodies_[node]; }
    std::size_t size() const { return bodies_.size(); }

private:
    struct Hash {
        std::size_t operator()(const Body& body) const;
    };

    std::vector<Body> bodies_;
    std::unordered_map<Body, Node, Hash> nodes_;
};

/// A platformer's graph, as the search for precise moves sees it. Each node is one `Body`.
class BodyGraph : public MoveGraph {
public:
    explicit BodyGraph(JumpingField& field)
        : MoveGraph(field, false), jumping_(field), physics_(field.physics()) {}

    /// True if the level has any lock, because a closed door may be needed as something to stand on or bump
    /// into.
    bool canKeysCloseWays() override;
    Result<Node> nodeAt(Vec3 position) override;
    Vec3 positionOf(Node node) override { return jumping_.positionOf(bodies_[node]); }
    bool isAtRest(Node node) override { return !bodies_[node].isInAir(); }
    std::optional<Vec3> spotForItem(Node node) override;
    bool isStandingRoom(Cell cell) override;
    std::vector<Node> sidesOf(Vec3 position) override;
    PreciseFindings addPreciseMoves(const PreciseQuery& query) override;

    JumpingField& jumping() const { return jumping_; }
    Body bodyOf(Node node) const { return bodies_[node]; }
    /// Whether `body` stands on top of a door or a gate.
    bool isOnLock(const Body& body);
    /// Whether gaining these flags may open a door or a gate of this level.
    bool opensLocks(std::span<const int> gains) const;
    /// The node at which a move that ends with `body` comes to rest. Empty if it dies or exits on the way.
    virtual std::optional<Node> restingNodeOf(const Body& body, Inventory inventory) = 0;
    /// Adds a move that presses `inputs`, one in each tick. Its outcome is found by playing it.
    virtual void addScript(Node from, std::vector<Input> inputs) = 0;

protected:
    virtual Node nodeOf(const Body& body) { return bodies_.nodeOf(body); }
    /// Advances `body` by one tick, and records what happens in `events_` and, if it is not null, in `trail`.
    /// Returns whether the body ran into something.
    bool tick(Body& body, Input input, Inventory& inventory, Trail* trail) {
        return trail ? tickOntoTrail(body, input, inventory, *trail)
                     : physics_.step(body, input, inventory, events_);
    }
    bool tickOntoTrail(Body& body, Input input, Inventory& inventory, Trail& trail);

    JumpingField& jumping_;
    Jumping& physics_;
    BodyTable bodies_;
    Events events_;
};

} // namespace levelweft
