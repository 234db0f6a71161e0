#pragma once

#include "core/base/progress.h"
#include "core/model/level.h"

class QIODevice;

namespace levelweft {

/// What reading does with a line that is no record, title, comment or blank.
enum class BadLines {
    Refuse,
    /// List it in the level's source text, and save it again untouched.
    Keep,
};

/// Whether reading keeps the text itself, which only a lossless save needs and which doubles the memory.
enum class Spelling { Keep, Drop };

/// The level in `device`, which must know its size, with its grid inferred from the objects.
Result<Level> readLevelText(QIODevice& device, BadLines badLines, const Progress& progress,
                            Spelling spelling);
Result<Level> readLevelText(QByteArray bytes, BadLines badLines = BadLines::Refuse,
                            const Progress& progress = {});

/// Writes the lines that have not changed as they were read. `fallbackTitle` is for a level that has neither
/// a title nor a source text.
Result<> writeLevelText(const Level& level, QIODevice& device, const QString& fallbackTitle,
                        const Progress& progress = {});
QByteArray levelText(const Level& level, const QString& fallbackTitle = "Level");

/// The level with every line to be rewritten canonically, under a title, without blanks or comments. It is
/// refused while the level has bad lines, which would be lost.
Result<Level> tidied(Level level);

} // namespace levelweft
