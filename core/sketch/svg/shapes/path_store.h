#pragma once

#include "core/sketch/svg/shapes/geometry.h"

namespace levelweft::svg {

/// Parses a tree's paths, polygons and polylines. Their geometry depends only on their text, so it is read
/// ahead on all threads, and shared by the copies that `use` makes.
class PathStore {
public:
    explicit PathStore(const Tree& tree) : tree_(tree), isTaken_(tree.size()) {}

    std::optional<Geometry> geometryAt(Node node);

private:
    void readAhead(Node first);

    const Tree& tree_;
    std::vector<bool> isTaken_;
    /// For the elements from `firstAhead_` on.
    std::vector<std::optional<Geometry>> ahead_;
    Node firstAhead_ = 0;
    std::unordered_map<Node, std::optional<Geometry>> repeated_;
};

} // namespace levelweft::svg
