#include "core/project/hand_edit_backup.h"

#include "core/base/files.h"
#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/output.h"
#include "core/model/source_text.h"
#include "core/project/export_seal.h"
#include "core/sketch/map_frame.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace levelweft {
namespace {

/// Whether the level's recipe file holds nothing that was made by hand.
bool holdsOnlySettings(const Level& level) {
    if (level.recipes.size() != 1) {
        return false;
    }
    const RecipeState& state = *level.recipes.front();
    // A preset's name and the copies of outside files are recreated by each run. Everything else in a
    // recipe's data, such as sculpting or a rerolled region, was made by hand.
    QJsonObject data = state.data;
    if (data.take("shapeIsPicture").toBool()) {
        data.remove("shape");
    }
    if (!state.values.text("example").isEmpty()) {
        data.remove("example");
    }
    for (const char* key :
         {"preset", "source", "copy", "legend", "edition", "page", "jump", "savedRooms", mapFrameKey}) {
        data.remove(key);
    }
    return data.isEmpty() && state.pins.isEmpty() && state.pieceEdits.empty() && state.newPins.empty() &&
           level.sections.isEmpty() && level.rules == MovementRules() && level.grid == state.grid;
}

/// Whether running the recipe's settings afresh would reproduce the whole level.
bool isAsGenerated(const Level& level, const QString& path) {
    return isUntouchedOutput(level) && holdsOnlySettings(level) &&
           level.source->firstBlankOrCommentLine == 0 && level.title == QFileInfo(path).completeBaseName();
}

bool hasHandEdits(const QString& path) {
    const QFileInfo file(path);
    if (file.suffix().toLower() != "txt") {
        return false;
    }
    if (!file.isFile() || file.size() == 0) {
        // A recipe file that has lost its text still holds the pins and the sculpting.
        const Result<Level> stored = withRecipeFile({}, path);
        return !stored || (QFileInfo::exists(recipePathOf(path)) && !holdsOnlySettings(*stored));
    }
    if (!QFileInfo::exists(recipePathOf(path))) {
        return true;
    }
    const Result<LoadedLevel> loaded = loadLevel(path, BadLines::Refuse, {}, OriginalText::Drop);
    return !loaded || !isAsGenerated(loaded->level, path);
}

/// Gives a file a second name, where the file system allows it. A save puts a new file under the first name,
/// so this keeps the old one at no cost.
bool addName(const QString& path, const QString& name) {
    std::error_code error;
    std::filesystem::create_hard_link(QFileInfo(path).filesystemCanonicalFilePath(),
                                      QFile(name).filesystemFileName(), error);
    return !error;
}

/// The name of an earlier backup that holds what the file at `path` does. Empty when there is none.
QString equalBackupOf(const QString& path) {
    QString backup = path + ".old";
    for (int number = 2; isPresent(backup); ++number) {
        if (haveSameContent(path, backup)) {
            return backup;
        }
        backup = path + QString(".%1.old").arg(number);
    }
    return {};
}

} // namespace

Result<QStringList> withBackup(const QString& path, const QString& why,
                               const std::function<Result<QStringList>()>& replace) {
    if (const QFileInfo file(path); !file.isFile() || file.size() == 0) {
        return replace();
    }
    const QString earlier = equalBackupOf(path);
    const QString backup = earlier.isEmpty() ? path + asideEnding({path}) : earlier;
    if (QFile file(path); earlier.isEmpty() && !file.copy(backup)) {
        return fail("cannot be set aside: " + file.errorString(), path);
    }
    Result<QStringList> notes = replace();
    const bool isUnchanged = haveSameContent(path, backup);
    if (isUnchanged && earlier.isEmpty()) {
        QFile::remove(backup);
    } else if (!isUnchanged && notes) {
        *notes += why + ", and is kept as " + QFileInfo(backup).fileName() + '.';
    }
    return notes;
}

Result<QStringList> withExportBackup(const QString& path, const std::function<Result<QStringList>()>& write) {
    Result<QStringList> notes =
        isUnchangedExport(path) ? write()
                                : withBackup(path, "The file that was there may hold work of yours", write);
    if (notes) {
        sealExport(path);
    }
    return notes;
}

Result<QStringList> withHandEditBackup(const QString& path,
                                       const std::function<Result<QStringList>()>& replace) {
    if (!hasHandEdits(path)) {
        return replace();
    }
    QStringList originals = {path, recipePathOf(path)};
    const QString ending = asideEnding(originals);
    originals.removeIf([](const QString& original) { return !QFileInfo(original).isFile(); });
    QStringList copies;
    Result<> copied;
    for (const QString& original : originals) {
        if (QFile file(original);
            copied && ((original == path && addName(path, path + ending)) || file.copy(original + ending))) {
            copies += original + ending;
        } else if (copied) {
            copied = fail("cannot be set aside: " + file.errorString(), original);
        }
    }
    Result<QStringList> notes = copied.and_then(replace);
    // A save that fails at its very end has already replaced the recipe file, and then the copies stay.
    const auto isUnchanged = [&](const QString& original) {
        return haveSameBytes(original, original + ending);
    };
    if (!copied || std::ranges::all_of(originals, isUnchanged)) {
        for (const QString& copy : copies) {
            QFile::remove(copy);
        }
    } else if (notes) {
        *notes += QString("The level that was there had hand edits, and is kept as %1.")
                      .arg(listed(fileNames(copies)));
    }
    return notes;
}

} // namespace levelweft
