#include "core/rules/movement/move_graph.h"

namespace levelweft {

std::unique_ptr<MoveGraph> MoveGraph::of(Playfield& field) {
    return field.movement() == Movement::Platformer ? jumpGraph(field) : walkGraph(field);
}

void MoveGraph::findMoves(Node node, Inventory& inventory, Moves& moves) {
    moves.list.clear();
    moves.gains.clear();
    moves.barred = false;
    spend(1);
    addMoves(node, inventory, moves);
}

void MoveGraph::addMove(Move move, const Events& events, Inventory& inventory, Moves& moves) {
    move.outcome = events.exit ? Move::Exits : (events.died ? Move::Dies : Move::Arrives);
    move.firstGain = static_cast<std::uint16_t>(moves.gains.size());
    move.gainCount = static_cast<std::uint16_t>(events.gained.size());
    for (const int flag : events.gained) {
        moves.gains.push_back(flag);
        inventory.lose(flag);
    }
    for (const ObjectId id : events.touched) {
        touched_[id] = true;
    }
    moves.list.push_back(move);
}

} // namespace levelweft
