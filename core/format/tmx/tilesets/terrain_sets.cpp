#include "core/format/tmx/tilesets/terrain_sets.h"

#include "core/edit/dressing/setup/terrain_rules.h"
#include "core/format/tmx/tilesets/tileset_elements.h"

#include <QFileInfo>
#include <QJsonArray>

namespace levelweft::tmx {
namespace {

QJsonObject terrainTileJson(const QString& id, const QList<int>& terrains) {
    QJsonArray list;
    std::ranges::copy(terrains, std::back_inserter(list));
    return {{"tileid", id.toInt()}, {"wangid", list}};
}

QJsonObject terrainSetJson(const Element& set) {
    QJsonArray colors;
    QJsonArray tiles;
    for (const Element& child : set.children) {
        if (child.name == "wangcolor") {
            colors += QJsonObject{{"name", child["name"]}, {"color", child["color"]}};
        } else if (child.name == "wangtile") {
            QList<int> terrains;
            for (const QString& terrain : child["wangid"].split(',')) {
                terrains += terrain.toInt();
            }
            tiles += terrainTileJson(child["tileid"], terrains);
        }
    }
    return {{"name", set["name"]}, {"colors", colors}, {"wangtiles", tiles}};
}

QJsonObject olderTerrainsJson(const Element& tileset) {
    QJsonArray colors;
    for (const Element& terrain : tileset.child("terraintypes").children) {
        colors += QJsonObject{{"name", terrain["name"]}};
    }
    QJsonArray tiles;
    for (const Element& tile : tileset.children) {
        // Top left, top right, bottom left and bottom right, counted from 0.
        if (const QStringList corners = tile["terrain"].split(','); corners.size() == 4) {
            const auto at = [&](int corner) {
                return corners[corner].isEmpty() ? 0 : std::clamp(corners[corner].toInt(), -1, 1 << 16) + 1;
            };
            tiles += terrainTileJson(tile["id"], {0, at(1), 0, at(3), 0, at(2), 0, at(0)});
        }
    }
    return {{"colors", colors}, {"wangtiles", tiles}};
}

} // namespace

void noteTerrainSets(const Element& element, Tileset& tileset) {
    QJsonArray sets;
    for (const Element& set : element.child("wangsets").children) {
        sets += terrainSetJson(set);
    }
    if (!element.child("terraintypes").children.empty()) {
        sets += olderTerrainsJson(element);
    }
    if (!sets.isEmpty()) {
        tileset.extraJson[terrainSetsMember] = sets;
    }
}

bool isTilesetFile(const QString& path) {
    return QStringList{"tsx", "tsj"}.contains(QFileInfo(path).suffix().toLower());
}

Result<Tileset> readTilesetFile(const QString& path, const Palette& palette) {
    XmlFile xml(path, "tileset");
    std::optional<Tileset> tileset = tilesetFrom(xml, xml.readElement(), palette);
    return xml.outcome().and_then([&]() -> Result<Tileset> {
        if (!tileset) {
            return fail("this tileset has no picture of a known size", path);
        }
        tileset->source = QFileInfo(path).absoluteFilePath();
        return *tileset;
    });
}

} // namespace levelweft::tmx
