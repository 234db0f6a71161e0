#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace levelweft {

/// A union-find structure over the numbers below `count`.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::int32_t root(std::int32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    /// Merges two sets. Returns false if they were one already.
    bool join(std::int32_t one, std::int32_t other) {
        one = root(one);
        other = root(other);
        parents_[std::max(one, other)] = std::min(one, other);
        return one != other;
    }

private:
    std::vector<std::int32_t> parents_;
};

} // namespace levelweft
