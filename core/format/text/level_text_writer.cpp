#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/format/text/level_text.h"
#include "core/format/text/line_placement.h"
#include "core/format/text/lines.h"

#include <QBuffer>

namespace levelweft {
namespace {

constexpr std::size_t pagesPerWrite = 8;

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
        : level_(level), source_(source), insertions_(placeNewLines(level, source.objects)),
          isInserted_(level.objects.slotCount()) {
        for (const Insertion& insertion : insertions_) {
            isInserted_[insertion.id] = true;
        }
    }

    void appendPage(std::size_t number, std::string& buffer) const {
        const auto first = static_cast<ObjectId>(number * ObjectStore::pageSize);
        auto insertion = std::ranges::lower_bound(insertions_, first, {}, &Insertion::after);
        const bool retitled = level_.title != source_.title && source_.titleSlot &&
                              *source_.titleSlot / ObjectStore::pageSize == number;
        if (level_.objects.sharesPage(source_.objects, number) && !retitled &&
            (insertion == insertions_.end() || insertion->after >= first + ObjectStore::pageSize)) {
            buffer += pageText(source_, number);
            return;
        }
        Lines lines(pageText(source_, number));
        for (ObjectId id = first; id < first + ObjectStore::pageSize; ++id) {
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

/// Writes text, but delays each last line end until more follows, since the file may lack a final one.
class LineSink {
public:
    LineSink(QIODevice& device, const SourceText& source) : device_(device), source_(source) {}

    void write(std::string_view text) {
        if (!text.empty() && source_.lacksFinalNewline) {
            put(pendingLineEnd_);
            pendingLineEnd_ = text.ends_with(source_.style.newline) ? source_.style.newline : "\n";
            text.remove_suffix(pendingLineEnd_.size());
        }
        put(text);
    }

    void put(std::string_view bytes) {
        written_ += std::ssize(bytes);
        writeBytes(device_, bytes);
    }

    qint64 written() const { return written_; }

private:
    QIODevice& device_;
    const SourceText& source_;
    std::string pendingLineEnd_;
    qint64 written_ = 0;
};

} // namespace

Result<> writeLevelText(const Level& level, QIODevice& device, const QString& fallbackTitle,
                        const Progress& progress) {
    static const SourceText noSource;
    const bool keepsSpelling = level.source && level.source->hasOriginalText;
    const SourceText& source = keepsSpelling ? *level.source : noSource;
    LineSink sink(device, source);
    sink.put(source.hasByteOrderMark ? byteOrderMark : "");
    if (!source.titleSlot && (!keepsSpelling || !level.title.isEmpty())) {
        sink.write(titleLine(level.title.isEmpty() ? fallbackTitle : level.title) + source.style.newline);
    }
    const PageWriter writer(level, source);
    const std::size_t pieces = std::max(level.objects.slotCount(), source.objects.slotCount()) /
                                   ObjectStore::pageSize / pagesPerWrite +
                               1;
    makeInOrder(
        pieces,
        [&](std::size_t piece, std::string& text) {
            for (std::size_t at = 0; at < pagesPerWrite; ++at) {
                writer.appendPage(piece * pagesPerWrite + at, text);
            }
        },
        [&](std::size_t piece, std::string_view text) {
            sink.write(text);
            progress.report(static_cast<double>(piece) / static_cast<double>(pieces));
            return !progress.cancelled() && sink.written() <= limits::levelBytes;
        });
    if (progress.cancelled()) {
        return cancellation();
    }
    return sink.written() > limits::levelBytes
               ? fail("the level file would be larger than the limit of 1 GiB")
               : Result<>();
}

QByteArray levelText(const Level& level, const QString& fallbackTitle) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    return writeLevelText(level, buffer, fallbackTitle) ? buffer.data() : QByteArray();
}

} // namespace levelweft
