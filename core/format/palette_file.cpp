#include "core/format/palette_file.h"

#include "core/base/files.h"
#include "core/model/palette_json.h"

#include <QDir>

namespace levelweft {

QString findPaletteFile(const QString& folder) {
    for (QString at = QDir::cleanPath(QDir(folder).absolutePath());; at = QFileInfo(at).path()) {
        if (QString path = QDir(at).filePath("palette.json"); isPresent(path) && !QFileInfo(path).isDir()) {
            return path;
        }
        if (QFileInfo(at).path() == at) {
            return {};
        }
    }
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

Palette paletteFor(const QString& levelPath, QStringList& notes) {
    const Result<Palette> palette = paletteFor(levelPath);
    if (!palette) {
        notes += palette.error().text() + "; the built-in palette is used instead";
    }
    return palette.value_or(Palette::builtIn());
}

} // namespace levelweft
