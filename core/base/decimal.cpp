#include "core/base/decimal.h"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace levelweft {
namespace {

constexpr std::array<float, 10> powersOfTen = {1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F, 1e9F};

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

/// A number beyond a float's range comes out as infinite, or as zero.
std::optional<float> readAsciiDecimal(const char*& at, const char* end) {
    const char* start = end - at > 1 && at[0] == '+' && at[1] != '-' ? at + 1 : at;
    float value = 0;
    const auto [stop, error] = fast_float::from_chars(start, end, value);
    if (error == std::errc::invalid_argument) {
        return std::nullopt;
    }
    at = stop;
    return value;
}

/// .NET writes the minus sign U+2212 in Norwegian, Swedish and Finnish, in exponents too.
std::optional<float> readAnyDecimal(const char*& at, const char* end) {
    constexpr std::string_view minus = "\xe2\x88\x92";
    const std::string_view text(at, std::find(at, end, ','));
    if (text.find(minus.front()) == std::string_view::npos) {
        return readAsciiDecimal(at, end);
    }
    const QByteArray ascii = QByteArrayView(text).toByteArray().replace(QByteArrayView(minus), "-");
    const char* stop = ascii.begin();
    const std::optional<float> value = readAsciiDecimal(stop, ascii.end());
    for (const char* read = ascii.begin(); read != stop; ++read) {
        at += *read == *at ? 1 : minus.size();
    }
    return value;
}

} // namespace

char* writeDecimal(char* out, float value) {
    if (std::abs(value) < largestExactFloat && value == static_cast<float>(static_cast<int>(value))) {
        return std::to_chars(out, out + maxDecimalLength, static_cast<int>(value)).ptr;
    }
    return std::to_chars(out, out + maxDecimalLength, value, std::chars_format::fixed).ptr;
}

QString decimal(float value) {
    std::array<char, maxDecimalLength> text{};
    return QString::fromLatin1(text.data(), writeDecimal(text.data(), value) - text.data());
}

std::optional<float> readDecimal(const char*& at, const char* end) {
    // Most numbers are a few digits. Dividing two exact floats rounds once, so it gives the nearest float.
    const bool negative = at != end && *at == '-';
    const char* const first = negative ? at + 1 : at;
    const char* next = first;
    std::uint64_t digits = 0;
    const auto readDigits = [&] {
        const char* const from = next;
        for (; next != end && isDigit(*next); ++next) {
            digits = digits * 10 + (*next - '0');
        }
        return next - from;
    };
    const auto whole = readDigits();
    std::ptrdiff_t decimals = 0;
    if (next != end && *next == '.') {
        ++next;
        decimals = readDigits();
    }
    const bool exponent = next != end && (*next == 'e' || *next == 'E');
    if (whole == 0 || exponent || next - first > 10 || digits > largestExactFloat) {
        return readAnyDecimal(at, end);
    }
    at = next;
    const auto value =
        decimals == 0 ? static_cast<float>(digits) : static_cast<float>(digits) / powersOfTen[decimals];
    return negative ? -value : value;
}

std::optional<float> parseDecimal(std::string_view text) {
    const char* at = text.data();
    const char* const end = at + text.size();
    const std::optional<float> value = readDecimal(at, end);
    return value && at == end && std::isfinite(*value) ? value : std::nullopt;
}

double exactValue(float value) {
    if (std::abs(value) >= largestExactFloat) {
        return value;
    }
    for (const double scale : {1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6}) {
        const double scaled = value * scale;
        const double candidate =
            static_cast<double>(static_cast<std::int64_t>(scaled + std::copysign(0.5, scaled))) / scale;
        if (static_cast<float>(candidate) == value) {
            return candidate;
        }
    }
    return value;
}

} // namespace levelweft
