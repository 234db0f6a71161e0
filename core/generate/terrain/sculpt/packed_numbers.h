#pragma once

#include <QString>

#include <cstdint>

namespace levelweft {

/// 16-bit numbers as compact text, for numbers that differ little from one to the next.
QString packedNumbers(const std::uint16_t* numbers, std::size_t count);
/// False when `text` does not hold exactly `count` numbers.
bool unpackNumbers(const QString& text, std::uint16_t* numbers, std::size_t count);

} // namespace levelweft
