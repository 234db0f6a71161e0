#pragma once

#include <cstdint>
#include <string_view>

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

    std::uint32_t intern(std::string_view text);
    std::string_view text(std::uint32_t number) const;

private:
    struct Storage;
    Storage* storage_;
};

} // namespace levelweft
