#include "core/generate/terrain/maps/map_places.h"

#include <QDir>
#include <QHash>

#include <mutex>

namespace levelweft {
namespace {

std::mutex lastSeenMutex;
QHash<QString, QString> lastSeen;
QHash<std::pair<QString, QString>, QString> moved;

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

void rememberMove(const QString& relativePath, const QString& levelPath, const QString& source) {
    const std::scoped_lock lock(lastSeenMutex);
    moved[{relativePath, QFileInfo(levelPath).absoluteFilePath()}] = source;
}

QString findOwnMap(const QString& relativePath, const QString& levelPath) {
    if (levelPath.isEmpty() || !besideLevel(relativePath, levelPath).isEmpty()) {
        return findMap(relativePath, levelPath);
    }
    const std::scoped_lock lock(lastSeenMutex);
    const QString path = moved.value({relativePath, QFileInfo(levelPath).absoluteFilePath()});
    return QFileInfo(path).isFile() ? path : QString();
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
