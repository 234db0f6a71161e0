#include "core/rules/movement/move_graph.h"

#include "core/rules/movement/precise_query.h"

namespace levelweft {

void Moves::clear() {
    list.clear();
    gains.clear();
    consulted.clear();
    touched.clear();
    closedLocks.clear();
}

void Moves::add(Move move, const Events& events, Inventory& inventory) {
    move.outcome = events.exit ? Move::Exits : (events.died ? Move::Dies : Move::Arrives);
    move.to = events.exit.value_or(move.to);
    move.firstGain = static_cast<std::uint16_t>(gains.size());
    move.gainCount = static_cast<std::uint16_t>(events.gained.size());
    for (const int flag : events.gained) {
        gains.push_back(flag);
        inventory.lose(flag);
    }
    note(events);
    list.push_back(move);
}

void Moves::note(const Events& events) {
    for (const int flag : events.consulted) {
        addOnce(consulted, flag);
    }
    for (const ObjectId id : events.closedLocks) {
        addOnce(closedLocks, id);
    }
    touched.insert(touched.end(), events.touched.begin(), events.touched.end());
}

PreciseFindings MoveGraph::addPreciseMoves(const PreciseQuery& /*query*/) {
    return {};
}

std::int64_t MoveGraph::budgetForOneSearch() const {
    return std::max<std::int64_t>(4'500'000, static_cast<std::int64_t>(field_.level().objects.count()) * 2);
}

} // namespace levelweft
