#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/format/level_text.h"
#include "core/format/lines.h"
#include "core/model/grid_inference.h"
#include "core/model/source_text.h"

#include <QStringDecoder>

namespace levelweft {
namespace {

constexpr ObjectId pageSize = ObjectStore::pageSize;
constexpr std::size_t mostBadLinesListed = 1000;

/// What reading one page of lines found.
struct PageReport {
    std::size_t objects = 0;
    std::vector<Error> badLines;
    std::size_t badLineCount = 0;
    qint64 firstFillerLine = 0;
};

Result<QByteArray> asUtf8(QByteArray bytes) {
    const auto encoding = QStringConverter::encodingForData(bytes);
    if (!encoding || *encoding == QStringConverter::Utf8) {
        return bytes;
    }
    QStringDecoder decoder(*encoding, QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (decoder.hasError() || bytes.size() % 2 != 0 || !QStringView(text).isValidUtf16()) {
        return fail("the file starts as UTF-16 but holds bytes that are not");
    }
    return text.toUtf8();
}

/// Fills `pageStarts` and returns the number of lines.
std::size_t findPages(SourceText& source) {
    const std::string_view text(source.bytes.constData(), source.bytes.size());
    std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    std::size_t lines = 0;
    while (at < text.size()) {
        source.pageStarts.push_back(at);
        std::size_t missing = pageSize;
        // Whole blocks are counted, which vectorizes; only a page's last lines are stepped through.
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
        for (; missing > 0 && at < text.size(); --missing) {
            at = text.find('\n', at) + 1;
        }
        lines += pageSize - missing;
    }
    source.pageStarts.push_back(text.size());
    return lines;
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

void findTitle(SourceText& source) {
    Lines lines(
        std::string_view(source.bytes.constData(), source.bytes.size()).substr(source.pageStarts.front()));
    for (ObjectId slot = 0; lines.next(); ++slot) {
        if (isBlankOrComment(lines.text())) {
            continue;
        }
        if (!resemblesRecord(lines.text()) && !encodingProblem(lines.withEnd())) {
            source.titleSlot = slot;
            source.title = QString::fromUtf8(QByteArrayView(trimmed(lines.text())));
        }
        return;
    }
}

/// Takes the separators from the first record.
void findSeparators(SourceText& source) {
    ObjectId slot = 0;
    while (slot < source.objects.slotCount() && !source.objects[slot].exists()) {
        ++slot;
    }
    if (slot == source.objects.slotCount()) {
        return;
    }
    Lines lines(pageText(source, slot / pageSize));
    for (ObjectId skipped = 0; skipped <= slot % pageSize; ++skipped) {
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

PageReport readPage(const SourceText& source, std::size_t number, std::shared_ptr<ObjectStore::Page>& page) {
    thread_local RecordParser parser;
    PageReport report;
    const std::string_view text = pageText(source, number);
    const bool suspect = encodingProblem(text) != nullptr;
    Lines lines(text);
    for (auto slot = static_cast<ObjectId>(number * pageSize); lines.next(); ++slot) {
        const char* const problem = suspect ? encodingProblem(lines.withEnd()) : nullptr;
        if (!problem && (slot == source.titleSlot || isBlankOrComment(lines.text()))) {
            report.firstFillerLine =
                report.firstFillerLine == 0 && slot > 0 ? slot + 1 : report.firstFillerLine;
            continue;
        }
        const Result<Object> object = problem ? fail(problem) : parser.parse(lines.text());
        if (object) {
            page = page ? std::move(page) : std::make_shared<ObjectStore::Page>();
            page->objects[slot % pageSize] = *object;
            ++report.objects;
        } else if (report.badLineCount++ < mostBadLinesListed && (number < 8 || report.badLines.size() < 8)) {
            report.badLines.push_back({object.error().cause, {}, slot + 1});
        }
    }
    return report;
}

/// Lines that could be records, counted only when there are enough lines to pass the limit.
bool passesObjectLimit(const SourceText& source, std::size_t lineCount) {
    if (lineCount <= limits::objects) {
        return false;
    }
    std::atomic<std::size_t> records = 0;
    parallelFor(source.pageStarts.size() - 1, [&](std::size_t number) {
        std::size_t count = 0;
        for (Lines lines(pageText(source, number)); lines.next();) {
            count += isBlankOrComment(lines.text()) ? 0 : 1;
        }
        records += count;
    });
    return records - (source.titleSlot ? 1 : 0) > limits::objects;
}

} // namespace

Result<Level> readLevelText(QByteArray bytes, BadLines badLines, const Progress& progress) {
    Result<QByteArray> utf8 = asUtf8(std::move(bytes));
    if (!utf8) {
        return fail(utf8.error());
    }
    const auto source = std::make_shared<SourceText>();
    source->bytes = std::move(*utf8);
    if (const qsizetype end = source->bytes.indexOf('\n'); end > 0 && source->bytes.at(end - 1) == '\r') {
        source->style.newline = "\r\n";
    }
    source->lacksFinalNewline = !source->bytes.isEmpty() && !source->bytes.endsWith('\n');
    if (source->lacksFinalNewline) {
        source->bytes += source->style.newline.c_str();
    }
    const std::size_t lineCount = findPages(*source);
    if (lineCount > limits::levelLines) {
        return fail("the file passes the limit of 20 million objects on 40 million lines");
    }
    findTitle(*source);
    if (passesObjectLimit(*source, lineCount)) {
        return fail("the file passes the limit of 20 million objects");
    }

    std::vector<std::shared_ptr<ObjectStore::Page>> pages(source->pageStarts.size() - 1);
    std::vector<PageReport> reports(pages.size());
    std::atomic<bool> refused = false;
    parallelFor(pages.size(), [&](std::size_t number) {
        if (!progress.cancelled() && (!refused || number == 0)) {
            reports[number] = readPage(*source, number, pages[number]);
            progress.report(static_cast<double>(number) / static_cast<double>(pages.size()));
            if (badLines == BadLines::Refuse && reports[number].badLineCount > 0) {
                refused = true;
            }
        }
    });
    if (progress.cancelled()) {
        return cancellation();
    }
    std::size_t count = 0;
    for (const PageReport& report : reports) {
        count += report.objects;
        source->badLineCount += report.badLineCount;
        if (source->badLines.size() < mostBadLinesListed) {
            std::ranges::copy(report.badLines, std::back_inserter(source->badLines));
        }
        source->firstFillerLine =
            source->firstFillerLine == 0 ? report.firstFillerLine : source->firstFillerLine;
    }
    if (refused) {
        return fail(source->badLines.front());
    }
    source->objects = ObjectStore(std::move(pages), static_cast<ObjectId>(lineCount), count);
    findSeparators(*source);
    return Level{.objects = source->objects,
                 .title = source->title,
                 .grid = inferGrid(source->objects),
                 .source = source};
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
