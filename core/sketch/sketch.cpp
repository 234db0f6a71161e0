#include "core/sketch/sketch.h"

#include "core/model/level_settings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace levelweft {

QString colorKey(QRgb color) {
    return QColor(color).name();
}

std::optional<QRgb> colorOfKey(const QString& key) {
    static const QRegularExpression form("^#[0-9a-fA-F]{6}$");
    return key.size() == 7 && form.match(key).hasMatch() ? std::optional(QColor(key).rgb()) : std::nullopt;
}

QString unescapedId(QString id) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{2}|[0-9A-Fa-f]{4})_");
    for (qsizetype from = id.indexOf(u"_x"); from >= 0;) {
        const QRegularExpressionMatch match = escape.match(id, from);
        if (!match.hasMatch()) {
            break;
        }
        from = match.capturedStart() + 1;
        id.replace(from - 1, match.capturedLength(), QChar(match.captured(1).toUShort(nullptr, 16)));
    }
    return id;
}

QString SketchHints::text() const {
    const QJsonObject json{{"plane", planeNames()[static_cast<int>(grid.plane)]},
                           {"cellSize", grid.cellSize},
                           {"origin", QJsonArray{origin.u, origin.v}},
                           {"units", units},
                           {"prefabs", prefabs}};
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

SketchHints SketchHints::from(const QString& text) {
    const QJsonObject json = QJsonDocument::fromJson(text.toUtf8()).object();
    const Result<Level> level = withSettings({.grid = {Plane::XY}}, Values(json));
    if (!level) {
        return {};
    }
    return {level->grid,
            {json["origin"][0].toInt(), json["origin"][1].toInt()},
            json["units"].toDouble(),
            json["prefabs"].toObject()};
}

std::vector<qint64> Sketch::keyCounts() const {
    std::vector<qint64> counts;
    std::ranges::transform(keys, std::back_inserter(counts), &SketchKey::count);
    return counts;
}

} // namespace levelweft
