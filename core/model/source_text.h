#pragma once

#include "core/base/result.h"
#include "core/model/objects/object_store.h"
#include "core/model/objects/record.h"

namespace levelweft {

/// A level file as it was read. Line n is slot n - 1, so a slot that still equals `objects` is saved by
/// copying its line, and titles, comments and bad lines are slots that hold nothing.
struct SourceText {
    /// The lines of each page of slots, in UTF-8. Every line has its line end, the last one too.
    std::vector<QByteArray> pages;
    /// False when the pages were not kept. A save then rewrites every line, as Tidy does.
    bool hasOriginalText = true;
    bool hasByteOrderMark = false;
    ObjectStore objects;
    LineStyle style;
    bool lacksFinalNewline = false;
    QString title;
    std::optional<ObjectId> titleSlot;
    /// The first few lines that could not be read, and how many there are in all.
    std::vector<Error> badLines;
    std::size_t badLineCount = 0;
    /// The first blank or comment line below line 1, at which the classic loader would throw; else 0.
    qint64 firstBlankOrCommentLine = 0;
};

} // namespace levelweft
