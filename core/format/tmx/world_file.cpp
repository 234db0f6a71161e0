#include "core/format/tmx/world_file.h"

#include "core/base/files.h"
#include "core/format/tmx/source_map.h"
#include "core/format/tmx/syntax/json_form.h"
#include "core/model/stage.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QSet>
#include <QXmlStreamReader>

namespace levelweft::tmx {

Result<std::vector<WorldMap>> mapsOfWorld(const QString& path) {
    const QDir folder = QFileInfo(path).dir();
    const auto listed = [&](const QJsonDocument& world) -> Result<std::vector<WorldMap>> {
        std::vector<WorldMap> maps;
        QSet<QString> known;
        const auto add = [&](const QString& name, QPointF corner) {
            if (const QString file = QDir::cleanPath(folder.filePath(name)); !known.contains(file)) {
                known += file;
                maps.push_back({file, corner});
            }
        };
        for (const QJsonValue map : world["maps"].toArray()) {
            add(map["fileName"].toString(), {map["x"].toDouble(), map["y"].toDouble()});
        }
        for (const QJsonValue pattern : world["patterns"].toArray()) {
            const QRegularExpression expression(pattern["regexp"].toString());
            if (!expression.isValid()) {
                return fail("a pattern cannot be read: " + expression.errorString());
            }
            for (const QString& name :
                 folder.entryList({"*.tmx", "*.tmj", "*.json"}, QDir::Files, QDir::Name)) {
                if (const QRegularExpressionMatch match = expression.match(name); match.hasMatch()) {
                    add(name, {match.captured(1).toInt() * pattern["multiplierX"].toDouble(1) +
                                   pattern["offsetX"].toDouble(),
                               match.captured(2).toInt() * pattern["multiplierY"].toDouble(1) +
                                   pattern["offsetY"].toDouble()});
                }
            }
        }
        if (maps.empty()) {
            return fail("this world has no maps");
        }
        return maps;
    };
    return readFile(path).and_then(parseJson).and_then(listed).map_error(
        [&](const Error& error) { return error.in(path); });
}

QPointF placeInWorld(const Level& level, QPointF corner) {
    const QSize ownPixels = stageOf(level).cellPixels;
    const QSize pixels = ownPixels.isEmpty() ? QSize(tilePixels, tilePixels) : ownPixels;
    const QPointF inCells(corner.x() / pixels.width(), -corner.y() / pixels.height());
    // A map's first cell is at u = 0 and its last row at v = 0, also where an infinite one has no tiles.
    if (QXmlStreamReader source(sourceMapTextOf(level)); source.readNextStartElement()) {
        return inCells - QPointF(0, source.attributes().value("height").toInt());
    }
    const Area bounds = boundsOf(level);
    return bounds.isEmpty()
               ? inCells
               : inCells - QPointF(bounds.left, bounds.top) / level.grid.cellSize - QPointF(0.5, 0.5);
}

} // namespace levelweft::tmx
