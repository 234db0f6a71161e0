#include "core/generate/terrain/map_places.h"

#include <QDir>
#include <QHash>

#include <mutex>

namespace levelweft {
namespace {

std::mutex lastSeenMutex;
QHash<QString, QString> lastSeen;

QString besideLevel(const QString& relativePath, const QString& levelPath) {
    const QString path = QFileInfo(levelPath).dir().absoluteFilePath(relativePath);
    return !levelPath.isEmpty() && QFileInfo(path).isFile() ? path : QString();
}

} // namespace

void rememberMaps(const TerrainLines& lines, const QString& levelPath) {
    const std::scoped_lock lock(lastSeenMutex);
    for (const TerrainLine& line : lines) {
        for (const QString& file : line.files()) {
            if (const QString path = besideLevel(file, levelPath); !path.isEmpty()) {
                lastSeen[file] = path;
            }
        }
    }
}

QString findMap(const QString& relativePath, const QString& levelPath) {
    if (QString path = besideLevel(relativePath, levelPath); !path.isEmpty()) {
        return path;
    }
    const std::scoped_lock lock(lastSeenMutex);
    const QString path = lastSeen.value(relativePath);
    return QFileInfo(path).isFile() ? path : QString();
}

} // namespace levelweft
