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

/// The level in `bytes`, with its grid inferred from the objects.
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
