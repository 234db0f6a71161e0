#include "core/base/interned.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <utility>
#include <vector>

namespace levelweft {
namespace {

constexpr int blockBits = 16;
constexpr std::uint32_t blockSize = 1U << blockBits;
constexpr std::size_t shardCount = 64;

struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;
};

/// An open-addressed set with its own lock, so that parsing threads seldom wait for each other.
struct alignas(64) Shard {
    std::mutex mutex;
    std::vector<Slot> table = std::vector<Slot>(16);
    std::size_t used = 0;
    std::pmr::monotonic_buffer_resource characters;

    template <class Matches>
    Slot& find(std::uint32_t hash, Matches matches) {
        for (std::size_t at = hash;; ++at) {
            Slot& slot = table[at & (table.size() - 1)];
            if (slot.number == 0 || (slot.hash == hash && matches(slot.number))) {
                return slot;
            }
        }
    }

    void grow() {
        for (const Slot slot : std::exchange(table, std::vector<Slot>(table.size() * 2))) {
            if (slot.number != 0) {
                find(slot.hash, [](std::uint32_t) { return false; }) = slot;
            }
        }
    }
};

} // namespace

struct InternTable::Storage {
    std::array<Shard, shardCount> shards;
    /// Texts by number. Blocks never move, so reading needs no lock.
    std::array<std::unique_ptr<std::string_view[]>, blockSize> blocks;
    std::array<std::once_flag, blockSize> blockMade;
    std::atomic<std::uint32_t> count = 1;
};

InternTable::InternTable() : storage_(new Storage) {}

std::uint32_t InternTable::intern(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const std::size_t fullHash = std::hash<std::string_view>()(text);
    const auto hash = static_cast<std::uint32_t>(fullHash / shardCount);
    Shard& shard = storage_->shards[fullHash % shardCount];
    const std::scoped_lock lock(shard.mutex);
    if (shard.used * 2 > shard.table.size()) {
        shard.grow();
    }
    Slot& slot = shard.find(hash, [&](std::uint32_t number) { return this->text(number) == text; });
    if (slot.number == 0) {
        slot = {hash, storage_->count++};
        ++shard.used;
        auto& block = storage_->blocks[slot.number >> blockBits];
        std::call_once(storage_->blockMade[slot.number >> blockBits],
                       [&] { block = std::make_unique<std::string_view[]>(blockSize); });
        auto* copy = static_cast<char*>(shard.characters.allocate(text.size(), 1));
        std::ranges::copy(text, copy);
        block[slot.number % blockSize] = {copy, text.size()};
    }
    return slot.number;
}

std::string_view InternTable::text(std::uint32_t number) const {
    return number == 0 ? std::string_view() : storage_->blocks[number >> blockBits][number % blockSize];
}

} // namespace levelweft
