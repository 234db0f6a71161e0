#include "core/rules/jumping/precise/territory.h"

namespace levelweft {

Territory::Territory(BodyGraph& graph, Node start, const Inventory& inventory, Keys keys, Progress progress)
    : graph_(graph), keys_(keys), progress_(std::move(progress)), shut_(inventory),
      isTaken_(inventory.flags()) {
    shut_.setSmallKeys(0);
    open_ = shut_;
    const std::vector<Channel>& channels = graph.field().roles().channels;
    const auto small = std::ranges::find(channels, true, &Channel::isSmall);
    if (keys == Keys::Taken && inventory.smallKeys() > 0 && small != channels.end()) {
        open_.gain(static_cast<int>(small - channels.begin()));
    }
    add(start);
    spreadFrom(start);
}

void Territory::add(Node node) {
    isMember_.resize(std::max<std::size_t>(isMember_.size(), node + 1));
    isMember_[node] = true;
    nodes_.push_back(node);
    pending_.push_back(node);
    const Body body = graph_.bodyOf(node);
    const Cell cell{static_cast<int>(body.x >> 6), static_cast<int>(body.y >> 6)};
    Jumping& physics = graph_.jumping().physics();
    if (!body.isInAir() || (physics.cells().flags(cell - Cell{0, 1}, cell) & CellMap::Spring)) {
        cells_.insert(cell);
    }
    highestRow_ = std::max(highestRow_, cell.v);
    standsOnLock_ = standsOnLock_ || graph_.isOnLock(body);
}

void Territory::spreadFrom(Node node) {
    pending_.push_back(node);
    while (!pending_.empty() && !graph_.isExhausted() && !progress_.cancelled()) {
        const Node from = pending_.back();
        pending_.pop_back();
        const Moves& moves = graph_.movesFrom(from, shut_);
        const bool meetsLock = !moves.closedLocks.empty();
        follow(moves);
        if (meetsLock && keys_ == Keys::Taken) {
            barred_.push_back(from);
            follow(graph_.movesFrom(from, open_));
        }
    }
}

void Territory::follow(const Moves& moves) {
    for (const Move& move : moves.list) {
        if (!isFollowed(moves, move)) {
            continue;
        }
        if (move.outcome == Move::Exits) {
            exits_.insert(move.to);
        } else if (!contains(move.to)) {
            add(move.to);
        }
        for (const int flag : moves.gainsOf(move)) {
            take(flag);
        }
    }
}

void Territory::take(int flag) {
    isTaken_[flag] = true;
    if (const int channel = graph_.field().roles().channelOf(flag);
        keys_ == Keys::Taken && !open_.has(channel)) {
        open_.gain(channel);
        std::ranges::copy(std::exchange(barred_, {}), std::back_inserter(pending_));
    }
}

bool Territory::reaches(ObjectId goal) const {
    const auto& keys = graph_.field().roles().keysAndLocks;
    const auto key = keys.find(goal);
    return key == keys.end() ? exits_.contains(goal) : isTaken_[key->second.flag];
}

std::vector<Node> Territory::room() {
    // For each node, a linked list of those that lead to it. Entry 0 ends a list.
    std::vector<std::pair<Node, std::size_t>> backward(1);
    std::vector<std::size_t> firstInto(isMember_.size());
    for (const Node node : nodes_) {
        const Moves& moves = graph_.movesFrom(node, shut_);
        for (const Move& move : moves.list) {
            if (move.outcome == Move::Arrives && isFollowed(moves, move) && contains(move.to)) {
                backward.emplace_back(node, std::exchange(firstInto[move.to], backward.size()));
            }
        }
    }
    std::vector<Node> room = {nodes_.front()};
    std::vector<bool> isInRoom(isMember_.size());
    isInRoom[room.front()] = true;
    for (std::size_t next = 0; next < room.size(); ++next) {
        for (std::size_t at = firstInto[room[next]]; at != 0; at = backward[at].second) {
            if (const Node from = backward[at].first; !isInRoom[from]) {
                isInRoom[from] = true;
                room.push_back(from);
            }
        }
    }
    return room;
}

} // namespace levelweft
