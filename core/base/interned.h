#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace levelweft {

/// Gives equal texts the same small number on every thread, so that objects compare and copy as integers.
/// Number 0 is the empty text.
class InternTable {
public:
    /// The first `lasting` texts stay for good, so that the common ones cost nothing to copy. Later ones have
    /// `countedBit` in their number, and stay while something holds them.
    explicit InternTable(std::size_t lasting = SIZE_MAX);
    InternTable(const InternTable&) = delete;
    InternTable& operator=(const InternTable&) = delete;
    /// Tables are never destroyed: worker threads may read them while the program exits.
    ~InternTable() = delete;

    /// Every number is below this.
    static constexpr std::uint32_t numberLimit = 1U << 28;
    static constexpr std::uint32_t countedBit = numberLimit / 2;

    /// The caller holds the number that it is given.
    std::uint32_t intern(std::string_view text);
    /// The same for many texts, which is several times quicker once the table has outgrown the cache.
    std::vector<std::uint32_t> intern(std::span<const std::string_view> texts);
    std::string_view text(std::uint32_t number) const;
    /// Room beside a text for one fact that is worked out from it, so that it is read only once. It starts as
    /// 0.
    std::atomic<std::uint32_t>& noteOn(std::uint32_t number) const;

    /// These two are for counted numbers only. Whoever calls them must hold the number already.
    void hold(std::uint32_t number) const;
    void release(std::uint32_t number) const;
    /// Frees the texts that nothing holds, and returns how many counted ones are left. Their numbers are used
    /// again.
    std::size_t sweep();

private:
    struct Storage;
    Storage* storage_;
};

} // namespace levelweft
