#include "core/format/text/level_text.h"

using namespace levelweft;

/// Whatever opens must save as the same bytes, and once tidied must still hold the same objects.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const QByteArray bytes(data, static_cast<qsizetype>(size));
    const Result<Level> level = readLevelText(bytes, BadLines::Keep);
    if (!level) {
        return 0;
    }
    const bool isUtf16 = bytes.startsWith("\xff\xfe") || bytes.startsWith("\xfe\xff");
    if (!isUtf16 && levelText(*level) != bytes) {
        qFatal("saving changed the text");
    }
    if (const Result<Level> tidy = tidied(*level)) {
        const Result<Level> again = readLevelText(levelText(*tidy));
        if (!again || again->objects.all() != tidy->objects.all()) {
            qFatal("tidying changed the objects");
        }
    }
    return 0;
}
