#include "core/rules/proof/zones.h"

namespace levelweft {

Zone& Zones::slotOf(Node node) {
    if (node >= byNode_.size()) {
        byNode_.resize(node + 256, none);
    }
    return byNode_[node];
}

Zone Zones::zoneOf(Node node) {
    if (slotOf(node) == none) {
        const auto zone = static_cast<Zone>(zones_.size());
        slotOf(node) = zone;
        ++nodeCount_;
        zones_.push_back({node, !graph_.movesFrom(node, emptyInventory_).consulted.empty()});
        if (!zones_.back().dependsOnInventory) {
            grow(zone);
        }
    }
    return byNode_[node];
}

void Zones::grow(Zone zone) {
    std::vector<Move>& leaving = zones_[zone].moves;
    std::vector<Move> moves;
    for (std::vector<Node> pending = {zones_[zone].first}; !pending.empty() && !graph_.isExhausted();) {
        const Node node = pending.back();
        pending.pop_back();
        moves = graph_.movesFrom(node, emptyInventory_).list;
        const auto leadsBack = [&](Node neighbor) {
            const Moves& back = graph_.movesFrom(neighbor, emptyInventory_);
            return back.consulted.empty() && std::ranges::any_of(back.list, [&](const Move& move) {
                       return move.outcome == Move::Arrives && move.to == node;
                   });
        };
        for (const Move& move : moves) {
            if (move.outcome == Move::Arrives && slotOf(move.to) == none && leadsBack(move.to)) {
                slotOf(move.to) = zone;
                ++nodeCount_;
                pending.push_back(move.to);
            } else if (move.outcome == Move::Exits ||
                       (move.outcome == Move::Arrives && slotOf(move.to) != zone)) {
                leaving.push_back(move);
            }
        }
    }
}

void Zones::addCrossing(Zone from, const Move& move, std::span<const int> gains, Crossings& crossings) {
    if (move.outcome == Move::Dies) {
        return;
    }
    const bool exits = move.outcome == Move::Exits;
    Crossing crossing{from,
                      exits ? from : zoneOf(move.to),
                      move.to,
                      exits ? std::optional(move.to) : std::nullopt,
                      {gains.begin(), gains.end()}};
    const auto door =
        std::ranges::find_if(gains, [&](int flag) { return graph_.field().roles().isSmallDoor(flag); });
    crossing.smallDoor = door == gains.end() ? -1 : *door;
    if (exits || crossing.to != from || !gains.empty()) {
        crossings.list.push_back(std::move(crossing));
    }
}

const Crossings& Zones::crossingsFrom(Zone zone, Inventory& inventory) {
    Entry& entry = zones_[zone];
    if (entry.dependsOnInventory) {
        moves_ = graph_.movesFrom(entry.first, inventory);
        latest_.list.clear();
        latest_.consulted = moves_.consulted;
        latest_.closedLocks = moves_.closedLocks;
        for (const Move& move : moves_.list) {
            addCrossing(zone, move, moves_.gainsOf(move), latest_);
        }
        return latest_;
    }
    graph_.spend(1);
    if (!entry.moves.empty()) {
        for (const Move& move : std::exchange(entry.moves, {})) {
            addCrossing(zone, move, {}, entry.crossings);
        }
        std::vector<Crossing>& list = entry.crossings.list;
        const auto ending = [](const Crossing& crossing) { return std::pair(crossing.to, crossing.exit); };
        std::ranges::sort(list, {}, ending);
        list.erase(std::ranges::unique(list, {}, ending).begin(), list.end());
    }
    return entry.crossings;
}

} // namespace levelweft
