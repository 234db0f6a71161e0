#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/format/level_text.h"
#include "core/format/line_placement.h"
#include "core/format/lines.h"

#include <QBuffer>

namespace levelweft {
namespace {

constexpr ObjectId pageSize = ObjectStore::pageSize;
constexpr std::size_t pagesPerBatch = 64;

/// `title` as a line that reads back as a title.
std::string titleLine(const QString& title) {
    QString text = title.simplified().remove(QChar::ByteOrderMark).remove(QChar::Null);
    if (resemblesRecord(text.toStdString())) {
        text.replace(':', ' ');
    }
    return isBlankOrComment(text.toStdString()) ? ("Level " + text).trimmed().toStdString()
                                                : text.toStdString();
}

/// Turns pages of slots into text.
class PageWriter {
public:
    PageWriter(const Level& level, const SourceText& source)
        : level_(level), source_(source), insertions_(placeNewLines(level)),
          isInserted_(level.objects.slotCount()) {
        for (const Insertion& insertion : insertions_) {
            isInserted_[insertion.id] = true;
        }
    }

    /// The page's text, which is either a part of the source or is built in `buffer`.
    std::string_view text(std::size_t number, std::string& buffer) const {
        const auto first = static_cast<ObjectId>(number * pageSize);
        auto insertion = std::ranges::lower_bound(insertions_, first, {}, &Insertion::after);
        const bool retitled =
            level_.title != source_.title && source_.titleSlot && *source_.titleSlot / pageSize == number;
        if (level_.objects.sharesPage(source_.objects, number) && !retitled &&
            (insertion == insertions_.end() || insertion->after >= first + pageSize)) {
            return pageText(source_, number);
        }
        buffer.clear();
        Lines lines(pageText(source_, number));
        for (ObjectId id = first; id < first + pageSize; ++id) {
            const Object& object = level_.objects[id];
            if (!lines.next()) {
                if (object.exists() && !isInserted_[id]) {
                    append(buffer, object, source_.style.newline);
                }
            } else if (retitled && id == source_.titleSlot) {
                buffer.append(titleLine(level_.title)).append(lines.end());
            } else if (object == source_.objects[id]) {
                buffer += lines.withEnd();
            } else if (object.exists()) {
                append(buffer, object, lines.end());
            }
            for (; insertion != insertions_.end() && insertion->after == id; ++insertion) {
                append(buffer, level_.objects[insertion->id], source_.style.newline);
            }
        }
        return buffer;
    }

private:
    void append(std::string& buffer, const Object& object, std::string_view newline) const {
        appendRecord(buffer, object, source_.style);
        buffer += newline;
    }

    const Level& level_;
    const SourceText& source_;
    std::vector<Insertion> insertions_;
    std::vector<bool> isInserted_;
};

/// Passes text on, but holds back the latest line end, since the file may not have a final one.
class LineSink {
public:
    LineSink(QIODevice& device, const SourceText& source) : device_(device), source_(source) {}

    void write(std::string_view text) {
        if (!text.empty() && source_.lacksFinalNewline) {
            put(heldBack_);
            heldBack_ = text.ends_with(source_.style.newline) ? source_.style.newline : "\n";
            text.remove_suffix(heldBack_.size());
        }
        put(text);
    }

    void put(std::string_view bytes) {
        written_ += std::ssize(bytes);
        if (!bytes.empty()) {
            device_.write(QByteArray::fromRawData(&bytes.front(), std::ssize(bytes)));
        }
    }

    qint64 written() const { return written_; }

private:
    QIODevice& device_;
    const SourceText& source_;
    std::string heldBack_;
    qint64 written_ = 0;
};

} // namespace

Result<> writeLevelText(const Level& level, QIODevice& device, const QString& fallbackTitle,
                        const Progress& progress) {
    static const SourceText noSource{.pageStarts = {0}};
    const SourceText& source = level.source ? *level.source : noSource;
    LineSink sink(device, source);
    sink.put({source.bytes.constData(), source.pageStarts.front()});
    if (!source.titleSlot && (!level.source || !level.title.isEmpty())) {
        sink.write(titleLine(level.title.isEmpty() ? fallbackTitle : level.title) + source.style.newline);
    }

    const PageWriter writer(level, source);
    const std::size_t pageCount =
        (std::max(level.objects.slotCount(), source.objects.slotCount()) + pageSize - 1) / pageSize;
    std::array<std::string, pagesPerBatch> buffers;
    std::array<std::string_view, pagesPerBatch> texts;
    for (std::size_t first = 0; first < pageCount; first += pagesPerBatch) {
        const std::size_t count = std::min(pagesPerBatch, pageCount - first);
        parallelFor(count, [&](std::size_t at) { texts[at] = writer.text(first + at, buffers[at]); });
        std::for_each_n(texts.begin(), count, [&](std::string_view text) { sink.write(text); });
        progress.report(static_cast<double>(first) / static_cast<double>(pageCount));
        if (progress.cancelled()) {
            return cancellation();
        }
        if (sink.written() > limits::levelBytes) {
            return fail("the level file would be larger than the limit of 1 GiB");
        }
    }
    return {};
}

QByteArray levelText(const Level& level, const QString& fallbackTitle) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    return writeLevelText(level, buffer, fallbackTitle) ? buffer.data() : QByteArray();
}

} // namespace levelweft
