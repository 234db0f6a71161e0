#include "core/rules/proof/flood.h"

namespace levelweft {

Flood::Flood(MoveGraph& graph, Progress progress) : graph_(graph), progress_(std::move(progress)) {
    // Reserved memory costs nothing until it is used, and growing would copy it several times.
    const std::size_t likelyNodes = graph.field().level().objects.count() * 5 / 4;
    marks_.reserve(likelyNodes);
    order_.reserve(likelyNodes);
}

void Flood::reach(Node node, Node from, std::uint32_t distance) {
    if (node >= marks_.size()) {
        marks_.resize(node + 256);
    }
    Mark& mark = marks_[node];
    const bool isNew = mark.run != run_;
    if (isNew) {
        order_.push_back(node);
    }
    if (isNew || (usesHeap_ && !goal_ && distance < mark.distance)) {
        mark = {run_, distance, from};
        if (usesHeap_) {
            const Cell away = goal_ ? graph_.cellOf(node) - *goal_ : Cell();
            const auto rank = goal_ ? static_cast<std::uint64_t>(std::hypot(away.u, away.v)) : distance;
            heap_.push(rank << 32 | queued_.size());
            queued_.push_back(node);
        }
    }
}

std::optional<Node> Flood::takeNearest() {
    if (!usesHeap_ && expanded_ < order_.size()) {
        return order_[expanded_++];
    }
    while (!heap_.empty()) {
        const std::uint64_t entry = heap_.top();
        heap_.pop();
        if (const Node node = queued_[static_cast<std::uint32_t>(entry)];
            goal_ || marks_[node].distance == entry >> 32) {
            return node;
        }
    }
    if (retry_.empty()) {
        return std::nullopt;
    }
    const Node node = retry_.back();
    retry_.pop_back();
    return node;
}

bool Flood::run(Node start, Inventory& inventory, const Chooser& choose, std::vector<bool>* touched) {
    ++run_;
    order_.clear();
    retry_.clear();
    queued_.clear();
    heap_ = {};
    usesHeap_ = goal_ || !graph_.isOnFoot();
    expanded_ = 0;
    farthest_ = std::numeric_limits<std::uint32_t>::max();
    reach(start, start, 0);
    std::vector<Node> barred;
    std::vector<bool> known = inventory.flags();
    while (const std::optional<Node> node = takeNearest()) {
        if (graph_.isExhausted() || progress_.cancelled()) {
            return false;
        }
        const std::uint32_t distance = marks_[*node].distance;
        if (distance > farthest_) {
            return true;
        }
        const Moves& moves = graph_.movesFrom(*node, inventory);
        if (!moves.closedLocks.empty()) {
            barred.push_back(*node);
        }
        for (std::size_t at = 0; touched && at < moves.touched.size(); ++at) {
            (*touched)[moves.touched[at]] = true;
        }
        for (const Move& move : moves.list) {
            const bool isPlain = move.outcome == Move::Arrives && move.gainCount == 0;
            const Choice choice =
                isPlain
                    ? Choice::Take
                    : (move.outcome == Move::Dies ? Choice::Skip : choose(*node, move, moves.gainsOf(move)));
            if (choice == Choice::Stop) {
                return true;
            }
            if (choice == Choice::Take && move.outcome == Move::Arrives) {
                reach(move.to, *node, distance + move.cost);
            }
        }
        if (!moves.gains.empty() && inventory.flags() != known) {
            known = inventory.flags();
            retry_.insert(retry_.end(), barred.begin(), barred.end());
            barred.clear();
        }
    }
    return true;
}

std::vector<Node> Flood::pathTo(Node node) const {
    std::vector<Node> path = {node};
    while (marks_[path.back()].from != path.back()) {
        path.push_back(marks_[path.back()].from);
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace levelweft
