#pragma once

#include "core/model/source_text.h"

namespace levelweft {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Steps through text in which every line ends with LF or CRLF.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    /// Moves to the next line; false when there is none.
    bool next() {
        line_ = rest_.substr(0, rest_.find('\n') + 1);
        rest_.remove_prefix(line_.size());
        return !line_.empty();
    }

    std::string_view withEnd() const { return line_; }
    std::string_view text() const {
        return line_.substr(0, line_.size() - (line_.ends_with("\r\n") ? 2 : 1));
    }
    std::string_view end() const { return line_.substr(text().size()); }

private:
    std::string_view rest_;
    std::string_view line_;
};

/// The lines of one page of slots; empty past the end.
inline std::string_view pageText(const SourceText& source, std::size_t number) {
    if (number >= source.pages.size()) {
        return {};
    }
    return {source.pages[number].constData(), static_cast<std::size_t>(source.pages[number].size())};
}

} // namespace levelweft
