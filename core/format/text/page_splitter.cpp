#include "core/format/text/page_splitter.h"

#include "core/format/text/lines.h"

namespace levelweft {
namespace {

/// Small enough to stay in the processor's cache.
constexpr qint64 bytesPerRead = 128 << 10;

/// Advances `at` past at most `missing` line ends, and subtracts the number found from `missing`.
void skipLines(std::string_view text, std::size_t& at, std::size_t& missing) {
    // Whole blocks are counted, which vectorizes; only the last lines are stepped through.
    constexpr std::size_t block = 128;
    for (; text.size() - at >= block; at += block) {
        std::uint8_t ends = 0;
        for (std::size_t offset = 0; offset < block; ++offset) {
            ends += static_cast<std::uint8_t>(text[at + offset] == '\n');
        }
        if (ends >= missing) {
            break;
        }
        missing -= ends;
    }
    for (; missing > 0 && at < text.size(); ++at) {
        missing -= text[at] == '\n' ? 1 : 0;
    }
}

} // namespace

PageSplitter::PageSplitter(QIODevice& device) : device_(device), unread_(device.size()) {
    device_.seek(0);
    readMore();
    hasByteOrderMark_ = std::string_view(buffer_.data(), end_).starts_with(byteOrderMark);
    start_ = hasByteOrderMark_ ? byteOrderMark.size() : 0;
}

bool PageSplitter::readMore() {
    if (start_ > 0) {
        std::char_traits<char>::move(buffer_.data(), buffer_.data() + start_, end_ - start_);
        end_ -= std::exchange(start_, 0);
    }
    const qint64 wanted = std::min(unread_, bytesPerRead);
    buffer_.resize(std::max<std::size_t>(buffer_.size(), end_ + wanted));
    const qint64 read = std::max<qint64>(device_.read(buffer_.data() + end_, wanted), 0);
    end_ += read;
    unread_ = read == 0 ? 0 : unread_ - read;
    return read > 0;
}

std::string_view PageSplitter::next() {
    std::size_t length = 0;
    std::size_t missing = ObjectStore::pageSize;
    const auto buffered = [&] { return std::string_view(buffer_).substr(start_, end_ - start_); };
    do {
        skipLines(buffered(), length, missing);
    } while (missing > 0 && readMore());
    if (const std::size_t end = lines_ == 0 ? buffered().find('\n') : 0;
        end > 0 && end < length && buffered()[end - 1] == '\r') {
        newline_ = "\r\n";
    }
    if (length > 0 && buffered()[length - 1] != '\n') {
        lacksFinalNewline_ = true;
        buffer_.insert(end_, newline_);
        end_ += newline_.size();
        length += newline_.size();
        --missing;
    }
    lines_ += ObjectStore::pageSize - missing;
    const std::string_view page = buffered().substr(0, length);
    start_ += length;
    return page;
}

} // namespace levelweft
