#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace levelweft {

/// No float is longer than this as a decimal.
constexpr std::size_t maxDecimalLength = 64;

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
float typedValue(double value);
/// The decimal that `value` was typed as, for sums that should not show float error.
double exactValue(float value);

std::string_view trimmed(std::string_view text);

} // namespace levelweft
