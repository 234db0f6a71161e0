#pragma once

#include "core/base/progress.h"
#include "core/model/level.h"

class QIODevice;

namespace levelweft {

/// What reading does with a line that is not a record, a title, a comment or blank.
enum class BadLines {
    Refuse,
    /// List the line among the source text's bad lines, and write it back unchanged on saving.
    Keep,
};

/// Whether reading keeps the text itself, which only a lossless save needs and which doubles the memory.
enum class OriginalText { Keep, Drop };

/// Reads level text from `device`, which must know its size. The grid is inferred from the objects.
Result<Level> readLevelText(QIODevice& device, BadLines badLines, const Progress& progress,
                            OriginalText originalText);
Result<Level> readLevelText(QByteArray bytes, BadLines badLines = BadLines::Refuse,
                            const Progress& progress = {});

/// Writes level text. Lines that have not changed are written exactly as they were read. `fallbackTitle` is
/// for a level that has neither a title nor a source text.
Result<> writeLevelText(const Level& level, QIODevice& device, const QString& fallbackTitle,
                        const Progress& progress = {});
QByteArray levelText(const Level& level, const QString& fallbackTitle = "Level");

/// Drops the level's source text, so that a save writes every line in the standard form, under a title and
/// without blank lines or comments. Fails while the level has bad lines, which would be lost.
Result<Level> tidied(Level level);

} // namespace levelweft
