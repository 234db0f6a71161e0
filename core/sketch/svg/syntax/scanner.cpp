#include "core/sketch/svg/syntax/scanner.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace levelweft::svg {
namespace {

/// No drawing needs more, and products of a few such numbers stay finite.
constexpr double largestNumber = 1e30;

bool isSpace(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

bool isNoSpace(char letter) {
    return !isSpace(letter);
}

bool isLetter(char letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

bool isInUnit(char letter) {
    return isLetter(letter) || letter == '%';
}

bool isInWord(char letter) {
    return isLetter(letter) || (letter >= '0' && letter <= '9') || letter == '-' || letter == '_' ||
           (letter & 0x80) != 0;
}

template <bool (*belongs)(char)>
std::string_view takeWhile(std::string_view& text) {
    const auto end = std::ranges::find_if_not(text, [](char letter) { return belongs(letter); });
    const std::string_view taken(text.begin(), end);
    text.remove_prefix(taken.size());
    return taken;
}

using Unit = std::pair<std::string_view, double>;

template <std::size_t count>
std::optional<double> inUnits(const Quantity& quantity, const std::array<Unit, count>& units) {
    for (const auto& [name, size] : units) {
        if (isWord(quantity.unit, name)) {
            return quantity.value * size;
        }
    }
    return std::nullopt;
}

} // namespace

bool isWord(std::string_view text, std::string_view word) {
    return std::ranges::equal(text, word, {},
                              [](char letter) { return isLetter(letter) ? letter | 0x20 : letter; });
}

std::string_view stripped(std::string_view text) {
    takeWhile<isSpace>(text);
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    for (takeWhile<isSpace>(text); !text.empty(); takeWhile<isSpace>(text)) {
        words.push_back(takeWhile<isNoSpace>(text));
    }
    return words;
}

std::optional<double> Quantity::angle() const {
    return inUnits<5>(*this,
                      {{{"", 1}, {"deg", 1}, {"grad", 0.9}, {"rad", 180 / std::numbers::pi}, {"turn", 360}}});
}

std::optional<double> Quantity::length(double whole, double fontSize) const {
    if (unit.empty()) {
        return value;
    }
    return inUnits<12>(*this, {{{"px", 1},
                                {"%", whole / 100},
                                {"mm", 96 / 25.4},
                                {"cm", 96 / 2.54},
                                {"in", 96},
                                {"pt", 96.0 / 72},
                                {"pc", 16},
                                {"q", 96 / 101.6},
                                {"em", fontSize},
                                {"ex", fontSize / 2},
                                {"ch", fontSize / 2},
                                {"rem", 16}}});
}

char Scanner::peek() {
    takeWhile<isSpace>(text_);
    return text_.empty() ? '\0' : text_.front();
}

bool Scanner::take(char wanted) {
    const bool found = !atEnd() && peek() == wanted;
    text_.remove_prefix(found ? 1 : 0);
    return found;
}

std::optional<double> Scanner::bareNumber() {
    const std::string_view digits = text_.substr(peek() == '+' ? 1 : 0);
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc::invalid_argument || !(std::abs(value) <= largestNumber)) {
        return std::nullopt;
    }
    text_.remove_prefix(stop - text_.data());
    return value;
}

std::optional<double> Scanner::number() {
    const std::optional<double> value = atEnd() ? std::nullopt : bareNumber();
    if (value) {
        take(',');
    }
    return value;
}

std::optional<Quantity> Scanner::quantity() {
    const std::optional<double> value = atEnd() ? std::nullopt : bareNumber();
    if (!value) {
        return std::nullopt;
    }
    const Quantity result{*value, takeWhile<isInUnit>(text_)};
    take(',');
    return result;
}

std::string_view Scanner::word() {
    peek();
    return takeWhile<isInWord>(text_);
}

std::optional<Call> Scanner::call() {
    Scanner ahead = *this;
    const std::string_view name = ahead.word();
    if (name.empty() || !ahead.take('(')) {
        return std::nullopt;
    }
    int depth = 1;
    for (std::size_t at = 0; at < ahead.text_.size(); ++at) {
        depth += static_cast<int>(ahead.text_[at] == '(') - static_cast<int>(ahead.text_[at] == ')');
        if (depth == 0) {
            text_ = ahead.text_.substr(at + 1);
            return Call{name, stripped(ahead.text_.substr(0, at))};
        }
    }
    return std::nullopt;
}

std::optional<double> parseLength(std::string_view text, double whole, double fontSize) {
    Scanner scanner(text);
    const std::optional<Quantity> quantity = scanner.quantity();
    return quantity && scanner.atEnd() ? quantity->length(whole, fontSize) : std::nullopt;
}

std::string_view linkedId(std::string_view url) {
    url = stripped(url);
    if (url.size() >= 2 && (url.front() == '"' || url.front() == '\'') && url.back() == url.front()) {
        url = stripped(url.substr(1, url.size() - 2));
    }
    return url.starts_with('#') ? url.substr(1) : std::string_view();
}

} // namespace levelweft::svg
