#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

namespace levelweft {

/// Gives equal texts the same small number on every thread, so that objects compare and copy as integers.
/// Number 0 is the empty text.
class InternTable {
public:
    /// The first `lasting` texts are never freed, so that the common ones cost nothing to copy. Later ones
    /// are reference-counted, and have `countedBit` in their number.
    explicit InternTable(std::size_t lasting = SIZE_MAX);
    InternTable(const InternTable&) = delete;
    InternTable& operator=(const InternTable&) = delete;
    /// Tables are never destroyed: worker threads may read them while the program exits.
    ~InternTable() = delete;

    /// Every number is below this.
    static constexpr std::uint32_t numberLimit = 1U << 28;
    static constexpr std::uint32_t countedBit = numberLimit / 2;

    /// If the number is counted, the caller owns one reference to it.
    std::uint32_t intern(std::string_view text);
    std::string_view text(std::uint32_t number) const;
    /// A slot, initially 0, in which the caller may cache one value that it derives from the text.
    std::atomic<std::uint32_t>& noteOn(std::uint32_t number) const;

    /// Add and drop a reference to a counted number. The caller must already own one.
    void hold(std::uint32_t number) const;
    void release(std::uint32_t number) const;
    /// Frees the texts with no references, and returns how many counted ones are left. Their numbers are used
    /// again.
    std::size_t sweep();

private:
    struct Storage;
    Storage* storage_;
};

} // namespace levelweft
