#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace levelweft {

/// Gives equal texts the same small number, for the life of the process and on every thread, so that objects
/// stay plain values that compare and copy as integers. Number 0 is the empty text.
class InternTable {
public:
    InternTable();
    InternTable(const InternTable&) = delete;
    InternTable& operator=(const InternTable&) = delete;
    /// Tables are never destroyed: worker threads may read them while the program exits.
    ~InternTable() = delete;

    /// Every number is below this.
    static constexpr std::uint32_t numberLimit = 1U << 28;

    std::uint32_t intern(std::string_view text);
    /// The same for many texts, which is several times quicker once the table has outgrown the cache.
    std::vector<std::uint32_t> intern(std::span<const std::string_view> texts);
    std::string_view text(std::uint32_t number) const;
    /// Room beside a text for one fact that is worked out from it, so that it is read only once. It starts as
    /// 0.
    std::atomic<std::uint32_t>& noteOn(std::uint32_t number) const;

private:
    struct Storage;
    Storage* storage_;
};

} // namespace levelweft
