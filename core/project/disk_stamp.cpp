#include "core/project/disk_stamp.h"

#include "core/format/recipe_file.h"

#include <QDateTime>
#include <QFileInfo>

namespace levelweft {

QString fileStamp(const QString& path) {
    const QFileInfo file(path);
    if (!file.exists()) {
        return {};
    }
    return QString("%1/%2/%3 ")
        .arg(file.size())
        .arg(file.lastModified().toMSecsSinceEpoch())
        .arg(file.metadataChangeTime().toMSecsSinceEpoch());
}

QString diskStamp(const QString& levelPath) {
    const QString text = fileStamp(levelPath);
    return text.isEmpty() ? text : text + fileStamp(recipePathOf(levelPath));
}

} // namespace levelweft
