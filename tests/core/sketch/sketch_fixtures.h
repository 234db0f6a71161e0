#pragma once

#include "core/base/random.h"
#include "core/format/format.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QJsonArray>
#include <QTemporaryDir>

namespace levelweft {

/// A page of 10 x 10 cells at 10 units each.
inline QByteArray svgPage(const QByteArray& body, const QByteArray& size = "viewBox='0 0 100 100'") {
    return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
           "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' " +
           size + '>' + body + "</svg>";
}

/// 64 x 64 pixels, the left half in one color and the right in another, each pixel a little off.
inline QImage grainyMap() {
    Random random(5);
    QImage image(64, 64, QImage::Format_RGB32);
    for (int at = 0; at < 64 * 64; ++at) {
        const QRgb grain = random.below(1 << 24) & 0x0f0f0f;
        image.setPixel(at % 64, at / 64, (at % 64 < 32 ? 0xff204060 : 0xffa0e0c0) + grain);
    }
    return image;
}

inline Result<LoadedLevel> importBytes(const QByteArray& bytes, const QString& extension,
                                       const QJsonObject& values = {}) {
    const QTemporaryDir folder;
    return importLevel(written(folder.filePath("Sketch." + extension), bytes), {.values = Values(values)});
}

inline Result<LoadedLevel> importShapes(const QByteArray& body, QJsonObject values = {}) {
    values["units"] = values.value("units").toDouble(10);
    return importBytes(svgPage(body), "svg", values);
}

/// Each object as "Wall 1,0", sorted and joined with "; "; or the error.
inline QString summaryOf(const Result<LoadedLevel>& loaded) {
    if (!loaded) {
        return loaded.error().text();
    }
    QStringList parts;
    loaded->level.objects.forEach([&](ObjectId, const Object& object) {
        const QPointF point = loaded->level.grid.pointOf(object.position);
        parts += QString("%1 %2,%3").arg(object.prefab.text()).arg(point.x()).arg(point.y());
    });
    parts.sort();
    return parts.join("; ");
}

inline Cells cellsOf(const Level& level, const char* prefab) {
    const Name name(prefab);
    Cells cells;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (object.prefab == name) {
            cells.push_back(level.grid.cellOf(object.position));
        }
    });
    sortCells(cells);
    return cells;
}

} // namespace levelweft
