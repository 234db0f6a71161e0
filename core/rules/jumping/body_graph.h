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

/// The base of a platformer's two graphs, which search by maneuvers and by ticks. Each node is one `Body`.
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

/// A graph that tries every input in every tick. It misses no route that stays within the level's columns,
/// but is practical only for small levels.
std::unique_ptr<MoveGraph> tickGraph(JumpingField& field);

} // namespace levelweft
