#include "core/project/disk_stamp.h"

#include "core/format/recipe_file.h"

#include <QDateTime>
#include <QFileInfo>

namespace levelweft {

QString diskStamp(const QString& levelPath) {
    const auto stampOf = [](const QFileInfo& file) {
        return QString("%1/%2/%3 ")
            .arg(file.size())
            .arg(file.lastModified().toMSecsSinceEpoch())
            .arg(file.metadataChangeTime().toMSecsSinceEpoch());
    };
    const QFileInfo level(levelPath);
    const QFileInfo recipe(recipePathOf(levelPath));
    return level.exists() ? stampOf(level) + (recipe.exists() ? stampOf(recipe) : QString()) : QString();
}

} // namespace levelweft
