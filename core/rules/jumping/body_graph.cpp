#include "core/rules/jumping/body_graph.h"

#include "core/base/random.h"

namespace levelweft {
namespace {

class TickGraph : public BodyGraph {
public:
    using BodyGraph::BodyGraph;

    std::int64_t budgetForOneSearch() const override { return 150'000; }
    std::int64_t budgetForLaterSearches(std::int64_t /*reachedNodes*/) const override { return 500'000; }

    void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) override {
        Body body = bodies_[from];
        events_.clear();
        tick(body, inputs[action], inventory, &trail);
    }

private:
    /// Every distinct input. The ones that climb ladders come last.
    static constexpr std::array<Input, 12> inputs = {{{0, 0},
                                                      {fullSpeed, 0},
                                                      {-fullSpeed, 0},
                                                      {0, 0, true},
                                                      {fullSpeed, 0, true},
                                                      {-fullSpeed, 0, true},
                                                      {0, fullSpeed},
                                                      {fullSpeed, fullSpeed},
                                                      {-fullSpeed, fullSpeed},
                                                      {0, -fullSpeed},
                                                      {fullSpeed, -fullSpeed},
                                                      {-fullSpeed, -fullSpeed}}};

    const Moves& findMoves(Node node, Inventory& inventory) override {
        moves_.clear();
        const Body start = bodies_[node];
        const bool canJump = !start.isInAir() ||
                             (field().level().rules.doubleJump && !start.usedSecondJump && !start.holdsJump);
        const bool canClimb =
            (physics_.flagsUnder(start.x, start.y - 1) | physics_.flagsUnder(start.x, start.y)) &
            CellMap::Ladder;
        for (std::uint32_t action = 0; action < inputs.size(); ++action) {
            const Input input = inputs[action];
            if ((input.jump && !canJump) || (input.v != 0 && !canClimb)) {
                continue;
            }
            Body body = start;
            events_.clear();
            tick(body, input, inventory, nullptr);
            // A route round the outside of the level does not count, so leaving its columns is treated as a
            // death.
            events_.died =
                events_.died || body.x >> 6 < field().bounds().low.u || body.x >> 6 > field().bounds().high.u;
            moves_.add({.to = events_.died || events_.exit ? 0 : nodeOf(body),
                        .action = action,
                        .cost = static_cast<std::uint16_t>(input.jump ? 3 * ticksPerCell : 1),
                        .jumps = input.jump},
                       events_, inventory);
        }
        return moves_;
    }

    Moves moves_;
};

} // namespace

std::size_t BodyTable::Hash::operator()(const Body& body) const {
    return hashOf(body.x * 4096 + body.air, body.y * 4096 + body.clock + body.boost);
}

Node BodyTable::nodeOf(const Body& body) {
    const auto [entry, isNew] = nodes_.try_emplace(body, static_cast<Node>(bodies_.size()));
    if (isNew) {
        bodies_.push_back(body);
    }
    return entry->second;
}

bool BodyGraph::canKeysCloseWays() {
    return std::ranges::any_of(field().roles().channels,
                               [](const Channel& channel) { return !channel.locks.empty(); });
}

Result<Node> BodyGraph::nodeAt(Vec3 position) {
    return physics_.placed(field().grid().cellOf(position)).map([&](const Body& body) {
        return nodeOf(body);
    });
}

std::optional<Vec3> BodyGraph::spotForItem(Node node) {
    const Cell cell = cellOf(node);
    return isAtRest(node) && !(physics_.cells().flags(cell) & CellMap::eventful)
               ? std::optional(field().grid().positionOf(cell))
               : std::nullopt;
}

bool BodyGraph::isStandingRoom(Cell cell) {
    CellMap& cells = physics_.cells();
    return !(cells.flags(cell) & (CellMap::Solid | CellMap::Partial | CellMap::Hazard | CellMap::Spring)) &&
           (cells.flags(cell - Cell{0, 1}) & (CellMap::Solid | CellMap::Ledge));
}

std::vector<Node> BodyGraph::sidesOf(Vec3 position) {
    std::vector<Node> sides;
    for (const int across : {-1, 1}) {
        const Cell cell = field().grid().cellOf(position) + Cell{across, 0};
        if (const Result<Body> body = physics_.placed(cell); body && body->isGrounded()) {
            sides.push_back(body->isInDoorway ? exitSide : nodeOf(*body));
        }
    }
    return sides;
}

bool BodyGraph::tickOntoTrail(Body& body, Input input, Inventory& inventory, Trail& trail) {
    const bool hadTeleported = std::exchange(events_.teleported, false);
    const bool hit = physics_.step(body, input, inventory, events_);
    if (events_.teleported) {
        trail.breaks.push_back(trail.points.size());
    }
    trail.inputs.push_back(input);
    trail.points.push_back(jumping_.positionOf(body));
    events_.teleported = events_.teleported || hadTeleported;
    return hit;
}

std::unique_ptr<MoveGraph> tickGraph(JumpingField& field) {
    return std::make_unique<TickGraph>(field);
}

} // namespace levelweft
