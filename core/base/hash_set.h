#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace levelweft {

/// A set of well-mixed 64-bit hashes with a fixed capacity, for passes over millions of objects.
class HashSet {
public:
    explicit HashSet(std::size_t capacity) : table_(std::bit_ceil(capacity + capacity / 2 + 2)) {}

    /// False when it was there already.
    bool insert(std::uint64_t hash) {
        std::uint64_t& entry = table_[find(hash)];
        const bool isNew = entry == 0;
        entry = hash | 1;
        return isNew;
    }

    bool contains(std::uint64_t hash) const { return table_[find(hash)] != 0; }

private:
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
