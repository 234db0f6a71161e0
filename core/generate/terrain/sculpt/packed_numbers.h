#pragma once

#include <QString>

#include <cstdint>

namespace levelweft {

/// Packs 16-bit numbers as text. It stores their differences, so it is compact when neighbors differ little.
QString packedNumbers(const std::uint16_t* numbers, std::size_t count);
/// Unpacks the result of `packedNumbers`. Returns false if `text` does not contain exactly `count` numbers.
bool unpackNumbers(const QString& text, std::uint16_t* numbers, std::size_t count);

} // namespace levelweft
