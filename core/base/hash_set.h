#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace levelweft {

/// A set of well-mixed 64-bit hashes, for passes over millions of objects.
class HashSet {
public:
    /// Returns whether it is new.
    bool insert(std::uint64_t hash) {
        if (size_ * 2 > table_.size()) {
            for (const std::uint64_t entry :
                 std::exchange(table_, std::vector<std::uint64_t>(table_.size() * 2))) {
                if (entry != 0) {
                    table_[find(entry)] = entry;
                }
            }
        }
        const bool isNew = std::exchange(table_[find(hash)], hash | 1) == 0;
        size_ += isNew ? 1 : 0;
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

    std::vector<std::uint64_t> table_ = std::vector<std::uint64_t>(256);
    std::size_t size_ = 0;
};

/// A sixteenth the size of a HashSet, so that it stays in the processor's cache, at the price of taking a few
/// hashes in a hundred for ones that it holds. It never misses one.
class HashSieve {
public:
    explicit HashSieve(std::size_t capacity) : words_(std::bit_ceil(capacity / 6 + 1)) {}

    /// Returns whether it is certainly new.
    bool insert(std::uint64_t hash) {
        const bool isNew = !mayContain(hash);
        words_[hash & (words_.size() - 1)] |= bitsOf(hash);
        return isNew;
    }
    bool mayContain(std::uint64_t hash) const {
        return (~words_[hash & (words_.size() - 1)] & bitsOf(hash)) == 0;
    }

private:
    static std::uint64_t bitsOf(std::uint64_t hash) {
        constexpr std::uint64_t one = 1;
        return one << (hash >> 58) | one << (hash >> 52 & 63) | one << (hash >> 46 & 63);
    }

    std::vector<std::uint64_t> words_;
};

} // namespace levelweft
