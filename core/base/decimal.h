#pragma once

#include <QString>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string_view>

namespace levelweft {

/// No float is longer than this as a decimal.
constexpr std::size_t maxDecimalLength = 64;
/// Every whole number up to here is exact as a float.
constexpr std::uint32_t largestExactFloat = 1U << 24;

/// Writes the shortest plain decimal that reads back to `value`, with a "." in every locale and never "-0".
/// Returns the end of what it wrote.
char* writeDecimal(char* out, float value);
QString decimal(float value);

/// Reads a number from the front of [at, end) and moves `at` past it. Accepts "+1", ".5" and "1E-05".
/// A number too large for a float comes back as infinity, and "nan" as NaN.
std::optional<float> readDecimal(const char*& at, const char* end);
/// The finite number that is the whole of `text`.
std::optional<float> parseDecimal(std::string_view text);

/// `value` as a person would type it: the third step of 2.1 is 6.3.
inline float typedValue(double value) {
    if (std::abs(value) < largestExactFloat && value == static_cast<int>(value)) {
        return static_cast<float>(static_cast<int>(value));
    }
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(std::round(value * 1e6) / 1e6, -largest, largest)) + 0.0F;
}
/// The decimal that `value` was typed as, for sums that should not show float error.
double exactValue(float value);

inline std::string_view trimmed(std::string_view text) {
    const auto isBlank = [](char character) { return character == ' ' || character == '\t'; };
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

} // namespace levelweft
