#include "core/format/palette_file.h"

#include "core/base/files.h"
#include "core/model/palette/palette_json.h"

#include <QDir>

namespace levelweft {

QStringList palettePlaces(const QString& folder) {
    QStringList places;
    for (QString at = QDir::cleanPath(QDir(folder).absolutePath());; at = QFileInfo(at).path()) {
        places += QDir(at).filePath("palette.json");
        if (QFileInfo(at).path() == at) {
            return places;
        }
    }
}

QString findPaletteFile(const QString& folder) {
    for (const QString& path : palettePlaces(folder)) {
        if (isPresent(path) && !QFileInfo(path).isDir()) {
            return path;
        }
    }
    return {};
}

QString palettePathForArt(const QString& folder) {
    const QString found = findPaletteFile(folder);
    return found.isEmpty() ? palettePlaces(folder).first() : found;
}

Result<Palette> loadPalette(const QString& path) {
    if (path.isEmpty()) {
        return Palette::builtIn();
    }
    return readFile(path, 64 << 20)
        .and_then([&](const QByteArray& json) { return parsePalette(json, QFileInfo(path).absolutePath()); })
        .map_error([&](const Error& error) { return error.in(path); });
}

Result<> savePalette(const Palette& palette, const QString& path) {
    return writeFile(path, paletteJson(palette, QFileInfo(path).absolutePath()));
}

Result<Palette> paletteFor(const QString& levelPath) {
    return loadPalette(findPaletteFile(QFileInfo(levelPath).absolutePath()));
}

} // namespace levelweft
