#include "core/base/interned.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

namespace levelweft {
namespace {

constexpr std::uint32_t blockSize = 4096;
/// A shard takes this many numbers at a time, so that threads seldom write to the same memory.
constexpr std::uint32_t rangeSize = 32;
constexpr std::size_t shardCount = 16;

/// The characters of many texts, each behind its length, in chunks that go once none of their texts is left.
class Characters {
public:
    const char* add(std::string_view text) {
        const auto length = static_cast<std::uint32_t>(text.size());
        const std::size_t size = sizeof length + text.size();
        if (size > room_) {
            room_ = std::max(size, chunkBytes);
            auto chunk = std::make_unique_for_overwrite<char[]>(room_);
            next_ = chunk.get();
            chunks_.emplace(next_, std::move(chunk));
        }
        std::memcpy(next_, &length, sizeof length);
        std::memcpy(next_ + sizeof length, text.data(), text.size());
        room_ -= size;
        return std::exchange(next_, next_ + size);
    }

    static std::string_view at(const char* place) {
        std::uint32_t length = 0;
        std::memcpy(&length, place, sizeof length);
        return {place + sizeof length, length};
    }

    void keepOnly(const std::vector<const char*>& places) {
        std::set<const char*> used;
        for (const char* place : places) {
            used.insert(std::prev(chunks_.upper_bound(place))->first);
        }
        if (room_ > 0 && !used.contains(std::prev(chunks_.upper_bound(next_))->first)) {
            room_ = 0;
        }
        std::erase_if(chunks_, [&](const auto& chunk) { return !used.contains(chunk.first); });
    }

private:
    static constexpr std::size_t chunkBytes = 16'000;
    std::map<const char*, std::unique_ptr<char[]>> chunks_;
    char* next_ = nullptr;
    std::size_t room_ = 0;
};

struct Entry {
    const char* characters = nullptr;
    std::atomic<std::uint32_t> note = 0;
    std::atomic<std::uint32_t> holders = 0;

    std::string_view text() const { return characters ? Characters::at(characters) : std::string_view(); }
};

/// Texts by number. Blocks never move, so reading needs no lock.
class Texts {
public:
    Entry& operator[](std::uint32_t number) const {
        return blocks_[number % InternTable::countedBit / blockSize][number % blockSize];
    }

    /// The first of `rangeSize` unused numbers.
    std::uint32_t takeRange() {
        const std::scoped_lock lock(mutex_);
        if (taken_ == InternTable::countedBit) {
            throw std::bad_alloc();
        }
        if (taken_ % blockSize == 0) {
            blocks_[taken_ / blockSize] = new Entry[blockSize];
        }
        return std::exchange(taken_, taken_ + rangeSize);
    }

private:
    std::unique_ptr<Entry*[]> blocks_ =
        std::make_unique_for_overwrite<Entry*[]>(InternTable::countedBit / blockSize);
    std::mutex mutex_;
    std::uint32_t taken_ = 0;
};

/// An open-addressed set with its own lock, so that parsing threads seldom wait for each other.
class alignas(64) Shard {
public:
    std::mutex mutex;
    /// How many more texts it will keep for good.
    std::size_t lasting = 0;

    std::uint32_t intern(std::string_view text, std::size_t fullHash, Texts& texts) {
        if (used_ * 4 > table_.size() * 3) {
            refill(table_, table_.size() * 2);
        }
        const auto hash = static_cast<std::uint32_t>(fullHash / shardCount);
        Slot& slot = find(hash, [&](std::uint32_t number) { return texts[number].text() == text; });
        if (slot.number == 0) {
            slot = {hash, add(text, texts)};
            ++used_;
        } else if ((slot.number & InternTable::countedBit) != 0) {
            texts[slot.number].holders.fetch_add(1, std::memory_order_relaxed);
        }
        return slot.number;
    }

    /// Returns how many counted texts are left.
    std::size_t sweep(const Texts& texts) {
        std::vector<Slot> kept;
        std::vector<const char*> places;
        std::size_t counted = 0;
        for (const Slot slot : table_) {
            const bool isCounted = (slot.number & InternTable::countedBit) != 0;
            if (isCounted && texts[slot.number].holders.load(std::memory_order_acquire) == 0) {
                freeNumbers_.push_back(slot.number);
            } else if (slot.number != 0) {
                kept.push_back(slot);
                places.push_back(texts[slot.number].characters);
                counted += isCounted ? 1 : 0;
            }
        }
        characters_.keepOnly(places);
        used_ = kept.size();
        refill(kept, std::bit_ceil(used_ * 2 + 16));
        return counted;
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

    std::uint32_t add(std::string_view text, Texts& texts) {
        const char* copy = characters_.add(text);
        if (freeNumbers_.empty()) {
            nextNumber_ = nextNumber_ % rangeSize == 0 ? texts.takeRange() : nextNumber_;
            freeNumbers_.push_back(nextNumber_++ | (lasting > 0 ? 0 : InternTable::countedBit));
            lasting -= lasting > 0 ? 1 : 0;
        }
        const std::uint32_t number = freeNumbers_.back();
        freeNumbers_.pop_back();
        Entry& entry = texts[number];
        entry.characters = copy;
        entry.holders.store(1, std::memory_order_relaxed);
        entry.note.store(0, std::memory_order_relaxed);
        return number;
    }

    /// `entries` may be the table itself.
    void refill(std::vector<Slot>& entries, std::size_t size) {
        std::vector<Slot> fresh(size);
        const std::vector<Slot> old = std::move(entries);
        table_ = std::move(fresh);
        for (const Slot slot : old) {
            if (slot.number != 0) {
                find(slot.hash, [](std::uint32_t) { return false; }) = slot;
            }
        }
    }

    std::vector<Slot> table_ = std::vector<Slot>(16);
    std::size_t used_ = 0;
    std::uint32_t nextNumber_ = 0;
    std::vector<std::uint32_t> freeNumbers_;
    Characters characters_;
};

} // namespace

struct InternTable::Storage {
    std::array<Shard, shardCount> shards;
    Texts texts;
};

InternTable::InternTable(std::size_t lasting) : storage_(new Storage) {
    for (Shard& shard : storage_->shards) {
        shard.lasting = lasting / shardCount;
    }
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

std::string_view InternTable::text(std::uint32_t number) const {
    return storage_->texts[number].text();
}

std::atomic<std::uint32_t>& InternTable::noteOn(std::uint32_t number) const {
    return storage_->texts[number].note;
}

void InternTable::hold(std::uint32_t number) const {
    storage_->texts[number].holders.fetch_add(1, std::memory_order_relaxed);
}

void InternTable::release(std::uint32_t number) const {
    storage_->texts[number].holders.fetch_sub(1, std::memory_order_release);
}

std::size_t InternTable::sweep() {
    std::size_t left = 0;
    for (Shard& shard : storage_->shards) {
        const std::scoped_lock lock(shard.mutex);
        left += shard.sweep(storage_->texts);
    }
    return left;
}

} // namespace levelweft
