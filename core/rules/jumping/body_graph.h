#pragma once

#include "core/rules/jumping/jumping_field.h"
#include "core/rules/movement/move_graph.h"

namespace levelweft {

/// Numbers bodies as they are met.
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

/// What the two graphs of a platformer share. A node is a body.
class BodyGraph : public MoveGraph {
public:
    explicit BodyGraph(JumpingField& field)
        : MoveGraph(field, false), jumping_(field), physics_(field.physics()) {}

    /// A closed door can be stood on, or bumped into.
    bool canKeysCloseWays() override;
    Result<Node> nodeAt(Vec3 position) override;
    Vec3 positionOf(Node node) override { return jumping_.positionOf(bodies_[node]); }
    bool isAtRest(Node node) override { return !bodies_[node].isInAir(); }
    std::optional<Vec3> spotForItem(Node node) override;
    bool isStandingRoom(Cell cell) override;
    std::vector<Node> sidesOf(Vec3 position) override;

protected:
    virtual Node nodeOf(const Body& body) { return bodies_.nodeOf(body); }
    /// One tick, with what happens added to `events_`, and to `trail` if there is one. Returns whether the
    /// body ran into something.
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

/// Tries every input in every tick, so it misses nothing within the level's columns, and suits only small
/// levels.
std::unique_ptr<MoveGraph> tickGraph(JumpingField& field);

} // namespace levelweft
