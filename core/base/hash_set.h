#pragma once

#include "core/base/prefetch.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace levelweft {

/// A set of well-mixed 64-bit hashes with a fixed capacity, for passes over millions of objects.
class HashSet {
public:
    explicit HashSet(std::size_t capacity) : table_(std::bit_ceil(capacity + capacity / 2 + 2)) {}

    /// Adds each hash in turn, and returns for each whether it was there already.
    std::vector<bool> insert(const std::vector<std::uint64_t>& hashes) {
        return visit(hashes, [](std::uint64_t& entry, std::uint64_t hash) { entry = hash | 1; });
    }

    std::vector<bool> contains(const std::vector<std::uint64_t>& hashes) {
        return visit(hashes, [](std::uint64_t&, std::uint64_t) {});
    }

private:
    /// Whole lists are taken at once, so that each entry can be fetched from memory well before it is needed.
    template <class Act>
    std::vector<bool> visit(const std::vector<std::uint64_t>& hashes, Act act) {
        constexpr std::size_t lookAhead = 24;
        std::vector<bool> found(hashes.size());
        for (std::size_t at = 0; at < hashes.size(); ++at) {
            prefetch(
                &table_[(hashes[std::min(at + lookAhead, hashes.size() - 1)] >> 1) & (table_.size() - 1)]);
            std::uint64_t& entry = table_[find(hashes[at])];
            found[at] = entry != 0;
            act(entry, hashes[at]);
        }
        return found;
    }

    /// The lowest bit of an entry is always set, so that zero can mean empty.
    std::size_t find(std::uint64_t hash) const {
        std::size_t at = (hash >> 1) & (table_.size() - 1);
        while (table_[at] != 0 && table_[at] != (hash | 1)) {
            at = (at + 1) & (table_.size() - 1);
        }
        return at;
    }

    std::vector<std::uint64_t> table_;
};

} // namespace levelweft
