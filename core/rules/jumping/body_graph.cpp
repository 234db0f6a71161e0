#include "core/rules/jumping/body_graph.h"

#include "core/base/random.h"
#include "core/rules/jumping/precise/precise_moves.h"

namespace levelweft {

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

bool BodyGraph::isOnLock(const Body& body) {
    return body.isGrounded() && (physics_.flagsUnder(body.x, body.y - 1) & CellMap::Lock) &&
           !(physics_.flagsUnder(body.x, body.y) & CellMap::Lock);
}

bool BodyGraph::opensLocks(std::span<const int> gains) const {
    const RoleIndex& roles = field().roles();
    return std::ranges::any_of(
        gains, [&](int flag) { return !roles.channels[roles.channelOf(flag)].locks.empty(); });
}

PreciseFindings BodyGraph::addPreciseMoves(const PreciseQuery& query) {
    return searchForPreciseMoves(*this, query);
}

} // namespace levelweft
