#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/format/text/foreign_file.h"
#include "core/format/text/level_text.h"
#include "core/format/text/lines.h"
#include "core/format/text/page_splitter.h"
#include "core/model/source_text.h"
#include "core/model/space/grid_inference.h"

#include <QBuffer>
#include <QStringDecoder>

#include <deque>
#include <mutex>

namespace levelweft {
namespace {

constexpr std::size_t mostBadLinesListed = 1000;

/// What reading one page of lines found.
struct PageReport {
    QByteArray text;
    std::shared_ptr<ObjectStore::Page> page;
    std::size_t objects = 0;
    std::vector<Error> badLines;
    std::size_t badLineCount = 0;
    qint64 firstBlankOrCommentLine = 0;
};

Result<QByteArray> asUtf8(const QByteArray& bytes, QStringConverter::Encoding encoding) {
    QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (decoder.hasError() || bytes.size() % 2 != 0 || !QStringView(text).isValidUtf16()) {
        return fail("the file starts as UTF-16 but holds bytes that are not");
    }
    return text.toUtf8();
}

/// Why the bytes of `text` cannot be level text; null when they can.
const char* encodingProblem(std::string_view text) {
    std::uint8_t high = 0;
    std::uint8_t suspicious = 0;
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        high |= static_cast<std::uint8_t>(text[at]);
        suspicious |= static_cast<std::uint8_t>(
            (static_cast<int>(text[at] == '\r') & static_cast<int>(text[at + 1] != '\n')) |
            static_cast<int>(text[at] == '\0'));
    }
    if ((high >= 0x80 && !QByteArrayView(text).isValidUtf8()) ||
        (suspicious && text.find('\0') != std::string_view::npos)) {
        return "this line holds bytes that are not UTF-8 text; save the file as UTF-8";
    }
    return suspicious ? "this line holds a carriage return with no line feed; save the file with LF or CRLF "
                        "line ends"
                      : nullptr;
}

/// Looks at the first line that is not blank or a comment, and returns whether this page has one.
bool findTitle(std::string_view text, std::size_t number, SourceText& source) {
    Lines lines(text);
    for (auto slot = static_cast<ObjectId>(number * ObjectStore::pageSize); lines.next(); ++slot) {
        if (isBlankOrComment(lines.text())) {
            continue;
        }
        if (!resemblesRecord(lines.text()) && !encodingProblem(lines.withEnd())) {
            source.titleSlot = slot;
            source.title = QString::fromUtf8(QByteArrayView(trimmed(lines.text())));
        }
        return true;
    }
    return false;
}

/// Records the spacing round the first record's colon and comma, so that new lines can match it.
void findSeparators(SourceText& source) {
    ObjectId slot = 0;
    while (slot < source.objects.slotCount() && !source.objects[slot].exists()) {
        ++slot;
    }
    if (slot == source.objects.slotCount()) {
        return;
    }
    Lines lines(pageText(source, slot / ObjectStore::pageSize));
    for (ObjectId skipped = 0; skipped <= slot % ObjectStore::pageSize; ++skipped) {
        lines.next();
    }
    const std::string_view line = lines.text();
    const auto withSpacing = [&](std::size_t at) {
        const std::size_t first = line.find_last_not_of(" \t", at - 1) + 1;
        return std::string(line.substr(first, line.find_first_not_of(" \t", at + 1) - first));
    };
    source.style.colon = withSpacing(line.find(':'));
    source.style.comma = withSpacing(line.find(',', line.find(':')));
}

void readPage(std::string_view text, std::size_t number, std::optional<ObjectId> titleSlot,
              PageReport& report) {
    thread_local RecordParser parser;
    const bool hasEncodingProblem = encodingProblem(text) != nullptr;
    Lines lines(text);
    for (auto slot = static_cast<ObjectId>(number * ObjectStore::pageSize); lines.next(); ++slot) {
        const char* const problem = hasEncodingProblem ? encodingProblem(lines.withEnd()) : nullptr;
        if (!problem && (slot == titleSlot || isBlankOrComment(lines.text()))) {
            report.firstBlankOrCommentLine =
                report.firstBlankOrCommentLine == 0 && slot > 0 ? slot + 1 : report.firstBlankOrCommentLine;
            continue;
        }
        if (!report.page) {
            report.page = std::make_shared<ObjectStore::Page>();
        }
        std::string_view fields;
        Object& object = report.page->objects[slot % ObjectStore::pageSize];
        if (problem || !parser.parseInto(lines.text(), object, fields)) {
            object = {};
            if (report.badLineCount++ < mostBadLinesListed && (number < 8 || report.badLines.size() < 8)) {
                report.badLines.push_back(
                    {problem ? problem : parser.parse(lines.text()).error().cause, {}, slot + 1});
            }
            continue;
        }
        ++report.objects;
        if (!fields.empty()) {
            object.fields = Fields(fields);
        }
    }
    if (report.objects == 0) {
        report.page.reset();
    }
}

/// Whether the file has more records than a level may hold. Counts lines without parsing them, and stops as
/// soon as the rest of the file is too short to pass the limit.
bool exceedsObjectLimit(QIODevice& device) {
    constexpr qint64 shortestRecord = sizeof "a:0,0,0,0,0,0";
    PageSplitter lineCounter(device);
    while (static_cast<qint64>(lineCounter.linesSoFar()) <= limits::objects) {
        if (static_cast<qint64>(lineCounter.linesSoFar()) + lineCounter.bytesLeft() / shortestRecord <
                limits::objects ||
            lineCounter.next().empty()) {
            return false;
        }
    }
    PageSplitter pages(device);
    // One line may be the title.
    for (qint64 records = -1; records <= limits::objects;) {
        Lines lines(pages.next());
        if (!lines.next() || pages.linesSoFar() > limits::levelLines) {
            return false;
        }
        do {
            records += isBlankOrComment(lines.text()) ? 0 : 1;
        } while (lines.next());
    }
    return true;
}

/// Each thread takes the next few pages from the file and parses them, so reading overlaps parsing. With
/// `BadLines::Refuse`, reading stops at the first bad line.
std::deque<PageReport> readPages(PageSplitter& splitter, SourceText& source, BadLines badLines,
                                 const Progress& progress) {
    constexpr std::size_t pagesAtOnce = 8;
    constexpr qint64 bytesPerThread = grainOf(200'000);
    const auto size = static_cast<double>(splitter.bytesLeft());
    std::deque<PageReport> reports;
    std::mutex mutex;
    bool knowsTitle = false;
    std::atomic<bool> shouldStop = false;
    parallelFor(splitter.bytesLeft() / bytesPerThread + 1, [&](std::size_t) {
        std::array<std::string, pagesAtOnce> texts;
        while (!shouldStop && !progress.cancelled()) {
            std::unique_lock lock(mutex);
            const std::size_t first = reports.size();
            std::vector<PageReport*> taken;
            while (taken.size() < pagesAtOnce && !shouldStop) {
                const std::string& text = texts[taken.size()] = splitter.next();
                if (text.empty() || splitter.linesSoFar() > limits::levelLines) {
                    shouldStop = true;
                } else {
                    knowsTitle = knowsTitle || findTitle(text, reports.size(), source);
                    taken.push_back(&reports.emplace_back());
                }
            }
            progress.report(1 - static_cast<double>(splitter.bytesLeft()) / std::max(size, 1.0));
            const std::optional<ObjectId> titleSlot = source.titleSlot;
            lock.unlock();
            for (std::size_t at = 0; at < taken.size(); ++at) {
                readPage(texts[at], first + at, titleSlot, *taken[at]);
                taken[at]->text =
                    source.hasOriginalText ? QByteArray::fromStdString(texts[at]) : QByteArray();
                if (badLines == BadLines::Refuse && taken[at]->badLineCount > 0) {
                    shouldStop = true;
                    break;
                }
            }
        }
    });
    return reports;
}

void mergeReports(const std::deque<PageReport>& reports, std::size_t lineCount, SourceText& source) {
    std::vector<std::shared_ptr<ObjectStore::Page>> pages;
    std::size_t count = 0;
    for (const PageReport& report : reports) {
        pages.push_back(report.page);
        source.pages.push_back(report.text);
        count += report.objects;
        source.badLineCount += report.badLineCount;
        if (source.badLines.size() < mostBadLinesListed) {
            std::ranges::copy(report.badLines, std::back_inserter(source.badLines));
        }
        source.firstBlankOrCommentLine = source.firstBlankOrCommentLine == 0 ? report.firstBlankOrCommentLine
                                                                             : source.firstBlankOrCommentLine;
    }
    source.objects = ObjectStore(std::move(pages), static_cast<ObjectId>(lineCount), count);
}

} // namespace

Result<Level> readLevelText(QIODevice& device, BadLines badLines, const Progress& progress,
                            OriginalText originalText) {
    if (const auto encoding = QStringConverter::encodingForData(device.peek(4));
        encoding && *encoding != QStringConverter::Utf8) {
        return asUtf8(device.readAll(), *encoding).and_then([&](QByteArray utf8) {
            QBuffer converted(&utf8);
            converted.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
            return readLevelText(converted, badLines, progress, originalText);
        });
    }
    const QByteArray head = device.peek(4096);
    const char* const tooManyObjects = "the file passes the limit of 20 million objects";
    if (exceedsObjectLimit(device)) {
        return fail(tooManyObjects);
    }
    const auto source = std::make_shared<SourceText>();
    source->hasOriginalText = originalText == OriginalText::Keep;
    PageSplitter splitter(device);
    const std::deque<PageReport> reports = readPages(splitter, *source, badLines, progress);
    if (progress.cancelled()) {
        return cancellation();
    }
    if (splitter.linesSoFar() > limits::levelLines) {
        return fail(tooManyObjects + QString(" on 40 million lines"));
    }
    mergeReports(reports, splitter.linesSoFar(), *source);
    if (const QString foreign =
            source->objects.isEmpty() ? whyNoLevel(head, source->badLineCount) : QString();
        !foreign.isEmpty()) {
        return fail(foreign);
    }
    if (badLines == BadLines::Refuse && source->badLineCount > 0) {
        return fail(source->badLines.front());
    }
    if (source->objects.count() > limits::objects) {
        return fail(tooManyObjects);
    }
    source->hasByteOrderMark = splitter.hasByteOrderMark();
    source->lacksFinalNewline = splitter.lacksFinalNewline();
    source->style.newline = splitter.newline();
    if (source->hasOriginalText) {
        findSeparators(*source);
    }
    return Level{.objects = source->objects,
                 .title = source->title,
                 .grid = inferGrid(source->objects),
                 .source = source};
}

Result<Level> readLevelText(QByteArray bytes, BadLines badLines, const Progress& progress) {
    QBuffer device(&bytes);
    device.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    return readLevelText(device, badLines, progress, OriginalText::Keep);
}

Result<Level> tidied(Level level) {
    if (level.source && level.source->badLineCount > 0) {
        return fail(
            QString("tidying would drop %1 that could not be read; correct them in a text editor first")
                .arg(counted(static_cast<qint64>(level.source->badLineCount), "line")));
    }
    level.source.reset();
    return level;
}

} // namespace levelweft
