#include "core/project/hand_work.h"

#include "core/base/files.h"
#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/last_output.h"
#include "core/model/source_text.h"

#include <QFileInfo>

namespace levelweft {
namespace {

/// Whether running its recipe's settings afresh would give all of it back.
bool isAsGenerated(const Level& level, const QString& path) {
    if (!isUntouchedOutput(level)) {
        return false;
    }
    // A terrain's data names its preset. All else there, such as sculpting or a rerolled region, is work.
    QJsonObject data = level.recipe->data;
    data.remove("preset");
    return data.isEmpty() && level.recipe->held.empty() && level.sections.isEmpty() &&
           level.rules == MovementRules() && level.grid == level.recipe->grid &&
           level.source->firstFillerLine == 0 && level.title == QFileInfo(path).completeBaseName();
}

bool holdsHandWork(const QString& path) {
    const QFileInfo file(path);
    if (!file.isFile() || file.size() == 0 || file.suffix().toLower() != "txt") {
        return false;
    }
    const Result<LoadedLevel> loaded = loadLevel(path, BadLines::Refuse, {}, Spelling::Drop);
    return !loaded || !isAsGenerated(loaded->level, path);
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
        // A save that fails at its very end has already replaced the recipe file, and then its copy stays.
        for (qsizetype at = 0; at < copies.size(); ++at) {
            if (!copied || readFile(copies[at]).value_or("") == readFile(originals[at]).value_or("")) {
                QFile::remove(copies[at]);
            }
        }
    } else if (!copies.isEmpty()) {
        *notes += "The level that was there had hand edits, and is kept as " + listed(fileNames(copies)) +
                  ". To generate around hand edits, use regenerate.";
    }
    return notes;
}

} // namespace levelweft
