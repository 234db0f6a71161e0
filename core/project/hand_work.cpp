#include "core/project/hand_work.h"

#include "core/base/files.h"
#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/last_output.h"

#include <QFileInfo>

namespace levelweft {
namespace {

bool holdsHandWork(const QString& path) {
    const Result<LoadedLevel> loaded = path.endsWith(".txt", Qt::CaseInsensitive)
                                           ? loadLevel(path, BadLines::Keep, {}, Spelling::Drop)
                                           : LoadedLevel();
    return loaded && !loaded->level.objects.isEmpty() && !isUntouchedOutput(loaded->level);
}

} // namespace

Result<QStringList> keepingHandWork(const QString& path,
                                    const std::function<Result<QStringList>()>& replace) {
    QStringList copies;
    Result<> copied;
    QStringList originals;
    if (holdsHandWork(path)) {
        originals << path << recipePathOf(path);
    }
    for (const QString& original : originals) {
        if (QFile file(original); copied && file.exists()) {
            copies += asideName(original);
            copied = file.copy(copies.last()) ? Result<>()
                                              : fail("cannot be set aside: " + file.errorString(), original);
        }
    }
    Result<QStringList> notes = copied.and_then(replace);
    if (!notes) {
        for (const QString& copy : copies) {
            QFile::remove(copy);
        }
    } else if (!copies.isEmpty()) {
        *notes += "The level that was there had hand edits, and is kept as " + listed(fileNames(copies)) +
                  ". To generate around hand edits, use regenerate.";
    }
    return notes;
}

} // namespace levelweft
