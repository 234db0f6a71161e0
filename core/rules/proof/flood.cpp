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
    if (isNew || (usesHeap_ && distance < mark.distance)) {
        mark = {run_, distance, from};
        if (usesHeap_) {
            heap_.push(std::uint64_t{distance} << 32 | node);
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
        if (const auto node = static_cast<Node>(entry); marks_[node].distance == entry >> 32) {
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

bool Flood::run(const std::vector<Node>& starts, Inventory& inventory, const Chooser& choose) {
    ++run_;
    order_.clear();
    retry_.clear();
    heap_ = {};
    expanded_ = 0;
    farthest_ = std::numeric_limits<std::uint32_t>::max();
    for (const Node start : starts) {
        reach(start, start, 0);
    }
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
        graph_.findMoves(*node, inventory, moves_);
        if (moves_.barred) {
            barred.push_back(*node);
        }
        for (const Move& move : moves_.list) {
            const bool isPlain = move.outcome == Move::Arrives && move.gainCount == 0;
            const Choice choice =
                isPlain
                    ? Choice::Take
                    : (move.outcome == Move::Dies ? Choice::Skip : choose(*node, move, moves_.gainsOf(move)));
            if (choice == Choice::Stop) {
                return true;
            }
            if (choice == Choice::Take && move.outcome == Move::Arrives) {
                reach(move.to, *node, distance + move.cost);
            }
        }
        if (!moves_.gains.empty() && inventory.flags() != known) {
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
