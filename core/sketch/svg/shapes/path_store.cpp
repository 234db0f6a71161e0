#include "core/sketch/svg/shapes/path_store.h"

#include "core/base/parallel.h"

namespace levelweft::svg {

std::optional<Geometry> PathStore::geometryAt(Node node) {
    if (isTaken_[node]) {
        const auto [known, isNew] = repeated_.try_emplace(node);
        return isNew ? known->second = pathGeometryOf(tree_, node) : known->second;
    }
    isTaken_[node] = true;
    if (node >= firstAhead_ + std::ssize(ahead_)) {
        readAhead(node);
    }
    return node >= firstAhead_ ? std::move(ahead_[node - firstAhead_]) : pathGeometryOf(tree_, node);
}

void PathStore::readAhead(Node first) {
    constexpr Node batch = 2048;
    constexpr Node perTask = grainOf(32);
    const Node end = std::min(first + batch, tree_.size());
    firstAhead_ = first;
    ahead_.assign(end - first, std::nullopt);
    parallelFor((ahead_.size() + perTask - 1) / perTask, [&](std::size_t task) {
        const Node start = first + static_cast<Node>(task) * perTask;
        for (Node node = start; node < std::min(start + perTask, end); ++node) {
            if (isPath(tree_[node].tag)) {
                ahead_[node - first] = pathGeometryOf(tree_, node);
            }
        }
    });
}

} // namespace levelweft::svg
