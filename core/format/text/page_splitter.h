#pragma once

#include <QIODevice>

#include <string>

namespace levelweft {

/// Cuts UTF-8 level text into pages of `ObjectStore::pageSize` lines while it reads it, so that the whole of
/// a file need never be in memory.
class PageSplitter {
public:
    /// Starts at the beginning of `device`, which must know its size.
    explicit PageSplitter(QIODevice& device);

    /// The next page's lines, each with its line end. The view is valid until the next call, and is empty
    /// after the last page.
    std::string_view next();

    std::size_t linesSoFar() const { return lines_; }
    qint64 bytesLeft() const { return unread_ + static_cast<qint64>(end_ - start_); }

    bool hasByteOrderMark() const { return hasByteOrderMark_; }
    /// The line end of the first line: LF or CRLF.
    const std::string& newline() const { return newline_; }
    /// Only valid once the last page has been returned. `next` adds the missing line end to that page.
    bool lacksFinalNewline() const { return lacksFinalNewline_; }

private:
    bool readMore();

    QIODevice& device_;
    qint64 unread_;
    /// The bytes that have been read but not yet returned lie from `start_` to `end_`.
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    std::size_t lines_ = 0;
    std::string newline_ = "\n";
    bool hasByteOrderMark_ = false;
    bool lacksFinalNewline_ = false;
};

} // namespace levelweft
