#include "core/project/folder_survey.h"

#include "core/base/files.h"
#include "core/base/natural_order.h"
#include "core/format/recipe_file.h"

#include <QDirIterator>
#include <QSet>

#include <algorithm>

namespace levelweft {
namespace {

bool holdsText(const QString& folder) {
    return QDirIterator(folder, {"*.txt"}, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories)
        .hasNext();
}

} // namespace

FolderSurvey surveyFolder(const QString& folder) {
    FolderSurvey survey;
    QSet<QString> visited;
    QStringList recipeFiles;
    // Symbolic links are visited last, so that a level is listed under its real path where possible.
    for (QStringList waiting = {folder}; !waiting.isEmpty();) {
        const QDir here(waiting.takeFirst());
        if (visited.contains(here.canonicalPath())) {
            continue;
        }
        visited += here.canonicalPath();
        if (!here.isReadable()) {
            survey.levels += here.path();
        }
        for (const QFileInfo& entry :
             here.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot)) {
            const QString path = entry.filePath();
            const QString suffix = entry.suffix().toLower();
            if (entry.isHidden()) {
                if (entry.isDir() ? holdsText(path) : suffix == "txt") {
                    survey.skipped += path + ": skipped, since it is hidden; name it to check it";
                }
            } else if (entry.isDir()) {
                waiting.insert(entry.isSymLink() ? waiting.size() : 0, path);
            } else if (suffix == "txt" && (entry.isFile() || !entry.exists())) {
                survey.levels += path;
            } else if (suffix == "txt") {
                survey.skipped += path + ": skipped, since it is a pipe or a device";
            } else if (suffix == "weft") {
                recipeFiles += path;
            } else if (suffix == "tmx") {
                survey.skipped += path + ": skipped, since it is no .txt level; name it to check it";
            }
        }
    }
    QSet<QString> paired;
    for (const QString& level : survey.levels) {
        paired += recipePathOf(level);
    }
    for (const QString& path : recipeFiles) {
        if (!paired.contains(path)) {
            survey.skipped += path + ": skipped, since its level is missing";
        }
    }
    std::ranges::sort(survey.levels, naturalOrder());
    return survey;
}

} // namespace levelweft
