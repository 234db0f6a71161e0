#include "core/generate/terrain/maps/map_locations.h"

#include <QDir>

namespace levelweft {
namespace {

QString besideLevel(const QString& relativePath, const QString& levelPath) {
    const QString path = QFileInfo(levelPath).dir().absoluteFilePath(relativePath);
    return !levelPath.isEmpty() && QFileInfo(path).isFile() ? path : QString();
}

QStringList filesOf(const TerrainLines& lines) {
    QStringList files;
    for (const TerrainLine& line : lines) {
        files += line.files();
    }
    return files;
}

} // namespace

void MapLocations::remember(const TerrainLines& lines, const QString& levelPath) {
    const std::scoped_lock lock(mutex_);
    for (const QString& file : filesOf(lines)) {
        if (const QString path = besideLevel(file, levelPath); !path.isEmpty()) {
            places_[file] = path;
        }
    }
}

void MapLocations::rememberNew(const TerrainLines& lines, const QString& levelPath) {
    for (const QString& file : filesOf(lines)) {
        const QString path = find(file, levelPath);
        const std::scoped_lock lock(mutex_);
        places_[file] = path;
    }
}

void MapLocations::borrow(const TerrainLines& lines, MapLocations& other) {
    for (const QString& file : filesOf(lines)) {
        const QString own = find(file, {});
        const QString path = own.isEmpty() ? other.find(file, {}) : own;
        const std::scoped_lock lock(mutex_);
        places_[file] = path;
    }
}

QString MapLocations::find(const QString& relativePath, const QString& levelPath) {
    const std::scoped_lock lock(mutex_);
    const QString path = places_.value(relativePath);
    return QFileInfo(path).isFile() ? path : besideLevel(relativePath, levelPath);
}

} // namespace levelweft
