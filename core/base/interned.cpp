#include "core/base/interned.h"

#include "core/base/prefetch.h"

#include <algorithm>
#include <array>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <utility>
#include <vector>

namespace levelweft {
namespace {

constexpr std::uint32_t blockSize = 4096;
/// A shard takes this many numbers at a time, so that threads seldom write to the same memory.
constexpr std::uint32_t rangeSize = 32;
constexpr std::size_t shardCount = 16;

struct Entry {
    const char* characters = nullptr;
    std::uint32_t size = 0;
    std::atomic<std::uint32_t> note = 0;

    std::string_view text() const { return {characters, size}; }
};

/// Texts by number. Blocks never move, so reading needs no lock.
class Texts {
public:
    Entry& operator[](std::uint32_t number) const { return blocks_[number / blockSize][number % blockSize]; }

    /// The first of `rangeSize` unused numbers.
    std::uint32_t takeRange() {
        const std::scoped_lock lock(mutex_);
        if (taken_ == InternTable::numberLimit) {
            throw std::bad_alloc();
        }
        if (taken_ % blockSize == 0) {
            blocks_[taken_ / blockSize] = new Entry[blockSize];
        }
        return std::exchange(taken_, taken_ + rangeSize);
    }

private:
    std::unique_ptr<Entry*[]> blocks_ =
        std::make_unique_for_overwrite<Entry*[]>(InternTable::numberLimit / blockSize);
    std::mutex mutex_;
    std::uint32_t taken_ = 0;
};

/// An open-addressed set with its own lock, so that parsing threads seldom wait for each other.
class alignas(64) Shard {
public:
    std::mutex mutex;

    void prepareFor(std::size_t hash) const { prefetch(&table_[hash / shardCount & (table_.size() - 1)]); }

    std::uint32_t intern(std::string_view text, std::size_t fullHash, Texts& texts) {
        if (used_ * 4 > table_.size() * 3) {
            grow();
        }
        const auto hash = static_cast<std::uint32_t>(fullHash / shardCount);
        Slot& slot = find(hash, [&](std::uint32_t number) { return texts[number].text() == text; });
        if (slot.number == 0) {
            nextNumber_ = nextNumber_ % rangeSize == 0 ? texts.takeRange() : nextNumber_;
            auto* copy = static_cast<char*>(characters_.allocate(text.size(), 1));
            std::ranges::copy(text, copy);
            texts[nextNumber_].characters = copy;
            texts[nextNumber_].size = static_cast<std::uint32_t>(text.size());
            slot = {hash, nextNumber_++};
            ++used_;
        }
        return slot.number;
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = 0;
    };

    template <class Matches>
    Slot& find(std::uint32_t hash, Matches matches) {
        for (std::size_t at = hash;; ++at) {
            Slot& slot = table_[at & (table_.size() - 1)];
            if (slot.number == 0 || (slot.hash == hash && matches(slot.number))) {
                return slot;
            }
        }
    }

    void grow() {
        for (const Slot slot : std::exchange(table_, std::vector<Slot>(table_.size() * 2))) {
            if (slot.number != 0) {
                find(slot.hash, [](std::uint32_t) { return false; }) = slot;
            }
        }
    }

    std::vector<Slot> table_ = std::vector<Slot>(16);
    std::size_t used_ = 0;
    std::uint32_t nextNumber_ = 0;
    std::pmr::monotonic_buffer_resource characters_;
};

} // namespace

struct InternTable::Storage {
    std::array<Shard, shardCount> shards;
    Texts texts;
};

InternTable::InternTable() : storage_(new Storage) {
    // The first range holds the empty text.
    storage_->texts.takeRange();
}

std::uint32_t InternTable::intern(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const std::size_t hash = std::hash<std::string_view>()(text);
    Shard& shard = storage_->shards[hash % shardCount];
    const std::scoped_lock lock(shard.mutex);
    return shard.intern(text, hash, storage_->texts);
}

std::vector<std::uint32_t> InternTable::intern(std::span<const std::string_view> texts) {
    struct Wanted {
        std::size_t hash;
        std::size_t position;
    };
    thread_local std::array<std::vector<Wanted>, shardCount> byShard;
    for (std::vector<Wanted>& wanted : byShard) {
        wanted.clear();
    }
    for (std::size_t at = 0; at < texts.size(); ++at) {
        if (!texts[at].empty()) {
            const std::size_t hash = std::hash<std::string_view>()(texts[at]);
            byShard[hash % shardCount].push_back({hash, at});
        }
    }
    std::vector<std::uint32_t> numbers(texts.size());
    // A shard that another thread holds is left for the second round, which waits for it.
    for (std::size_t turn = 0; turn < 2 * shardCount; ++turn) {
        std::vector<Wanted>& wanted = byShard[turn % shardCount];
        Shard& shard = storage_->shards[turn % shardCount];
        if (wanted.empty()) {
            continue;
        }
        if (const auto lock = turn < shardCount ? std::unique_lock(shard.mutex, std::try_to_lock)
                                                : std::unique_lock(shard.mutex)) {
            for (const Wanted& one : wanted) {
                shard.prepareFor(one.hash);
            }
            for (const auto& [hash, position] : wanted) {
                numbers[position] = shard.intern(texts[position], hash, storage_->texts);
            }
            wanted.clear();
        }
    }
    return numbers;
}

std::string_view InternTable::text(std::uint32_t number) const {
    return storage_->texts[number].text();
}

std::atomic<std::uint32_t>& InternTable::noteOn(std::uint32_t number) const {
    return storage_->texts[number].note;
}

} // namespace levelweft
