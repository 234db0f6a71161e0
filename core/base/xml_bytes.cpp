#include "core/base/xml_bytes.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace levelweft {

void appendAttribute(std::string& out, std::string_view name, std::string_view value) {
    const auto isSpecial = [](char byte) {
        return byte == '<' || byte == '>' || byte == '&' || byte == '"' || byte == '\n' || byte == '\t';
    };
    out.append(" ").append(name).append("=\"");
    while (!value.empty()) {
        const std::size_t plain = std::ranges::find_if(value, isSpecial) - value.begin();
        out.append(value.substr(0, plain));
        if (plain < value.size()) {
            out.append("&#").append(std::to_string(value[plain])).push_back(';');
        }
        value.remove_prefix(std::min(plain + 1, value.size()));
    }
    out.push_back('"');
}

void appendAttribute(std::string& out, std::string_view name, double value) {
    appendNumber(out.append(" ").append(name).append("=\""), value);
    out.push_back('"');
}

void appendNumber(std::string& out, double value) {
    std::array<char, 32> text{};
    char* const limit = text.data() + text.size();
    const char* const end =
        std::abs(value) < 1e15 && value == std::trunc(value)
            ? std::to_chars(text.data(), limit, static_cast<std::int64_t>(value)).ptr
            : std::to_chars(text.data(), limit, value, std::chars_format::general, 15).ptr;
    out.append(text.data(), end - text.data());
}

bool fitsInXml(std::string_view text) {
    return std::ranges::none_of(
               text, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; }) &&
           text.find("\xEF\xBF\xBE") == std::string_view::npos &&
           text.find("\xEF\xBF\xBF") == std::string_view::npos;
}

} // namespace levelweft
