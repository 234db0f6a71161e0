#include "core/model/palette/world_map.h"

#include "core/model/json_members.h"

namespace levelweft {
namespace {

QJsonValue mapMember(const Palette& palette, const QString& name) {
    return palette.extraJson["world"].toObject().value(name);
}

void setMapMember(Palette& palette, const QString& name, const QJsonValue& value) {
    QJsonObject map = palette.extraJson.value("world").toObject();
    map[name] = value;
    palette.extraJson["world"] = map;
}

} // namespace

QString worldKeyOf(const QString& levelPath, const QString& paletteFolder) {
    const QString relative = QDir(paletteFolder).relativeFilePath(QFileInfo(levelPath).absoluteFilePath());
    return relative.endsWith(".txt", Qt::CaseInsensitive) ? relative.chopped(4) : relative;
}

QHash<QString, QPointF> worldPlaces(const Palette& palette) {
    constexpr double farthest = 1e9;
    const QJsonObject stored = mapMember(palette, "places").toObject();
    QHash<QString, QPointF> places;
    for (auto entry = stored.begin(); entry != stored.end(); ++entry) {
        if (const std::optional<QPointF> place = pairOf(entry.value(), {});
            place && place->manhattanLength() < farthest) {
            places[entry.key()] = *place;
        }
    }
    return places;
}

void setWorldPlace(Palette& palette, const QString& key, QPointF place) {
    setWorldPlaces(palette, {{key, place}});
}

void setWorldPlaces(Palette& palette, const QHash<QString, QPointF>& places) {
    QJsonObject stored = mapMember(palette, "places").toObject();
    for (auto entry = places.begin(); entry != places.end(); ++entry) {
        stored[entry.key()] = pairJson(entry.value());
    }
    setMapMember(palette, "places", stored);
}

QStringList worldStarts(const Palette& palette) {
    return mapMember(palette, "start").toVariant().toStringList();
}

void setWorldStart(Palette& palette, const QString& key, const QStringList& others) {
    QStringList starts = worldStarts(palette);
    starts.removeIf([&](const QString& start) { return start == key || others.contains(start); });
    starts += key;
    setMapMember(palette, "start", starts.size() == 1 ? QJsonValue(key) : QJsonArray::fromStringList(starts));
}

Palette withoutWorldMap(Palette palette) {
    palette.extraJson.remove("world");
    return palette;
}

void renameOnWorldMap(Palette& palette, const QString& from, const QString& to) {
    if (QJsonObject stored = mapMember(palette, "places").toObject(); stored.contains(from)) {
        const QJsonValue place = stored.take(from);
        stored[to] = place;
        setMapMember(palette, "places", stored);
    }
    if (worldStarts(palette).contains(from)) {
        setWorldStart(palette, to, {from});
    }
}

} // namespace levelweft
