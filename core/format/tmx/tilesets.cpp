#include "core/format/tmx/tilesets.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace levelweft::tmx {
namespace {

QPointF anchorOf(const QString& alignment) {
    if (alignment.isEmpty() || alignment == "unspecified") {
        return {0, 1};
    }
    return {alignment.endsWith("left") ? 0 : (alignment.endsWith("right") ? 1 : 0.5),
            alignment.startsWith("top") ? 0 : (alignment.startsWith("bottom") ? 1 : 0.5)};
}

Tile readTile(XmlFile& xml, Tile tile) {
    tile.kind = xml.kind();
    while (xml.readNextStartElement()) {
        if (xml.name() == u"properties") {
            xml.readProperties(tile.properties);
            continue;
        }
        if (xml.name() == u"image") {
            tile.label = QFileInfo(xml.string("source"_L1)).completeBaseName();
            tile.size = {xml.number("width"_L1, tile.size.width()),
                         xml.number("height"_L1, tile.size.height())};
        }
        xml.skipCurrentElement();
    }
    const std::vector<double> angles = xml.numbersIn(tile.properties, rotationProperty, 3);
    tile.rotation = {static_cast<float>(angles[0]), static_cast<float>(angles[1]),
                     static_cast<float>(angles[2])};
    return tile;
}

} // namespace

Tilesets::Tileset Tilesets::readContent(XmlFile& xml) {
    Tileset tileset{xml.string("name"_L1), static_cast<Gid>(xml.integer("tilecount"_L1, 0, tileMask))};
    tileset.plain = {.size = {xml.number("tilewidth"_L1), xml.number("tileheight"_L1)},
                     .anchor = anchorOf(xml.string("objectalignment"_L1))};
    while (xml.readNextStartElement()) {
        if (xml.name() == u"tile") {
            const auto id = static_cast<Gid>(xml.integer("id"_L1, 0, tileMask));
            tileset.tiles[id] = readTile(xml, tileset.plain);
        } else {
            xml.skipCurrentElement();
        }
    }
    return tileset;
}

void Tilesets::read(XmlFile& xml) {
    Tileset& tileset = byFirstGid_[static_cast<Gid>(xml.integer("firstgid"_L1, 1, tileMask))];
    if (!xml.has("source"_L1)) {
        tileset = readContent(xml);
        return;
    }
    XmlFile external(xml.resolved(xml.string("source"_L1)), "tileset");
    tileset = readContent(external);
    if (const Result<> outcome = external.outcome(); !outcome) {
        xml.refuse("its tileset " + outcome.error().text());
    }
    xml.skipCurrentElement();
}

const Tile& Tilesets::tile(XmlFile& xml, Gid gid) {
    gid &= tileMask;
    if (auto found = byFirstGid_.upper_bound(gid); found != byFirstGid_.begin()) {
        auto& [firstGid, tileset] = *--found;
        const Gid id = gid - firstGid;
        if (tileset.count == 0 || id < tileset.count || tileset.tiles.contains(id)) {
            Tile& known = tileset.tiles.try_emplace(id, tileset.plain).first->second;
            if (known.label.isEmpty()) {
                known.label = (tileset.name.isEmpty() ? "Tile" : tileset.name) + '_' + QString::number(id);
            }
            return known;
        }
    }
    xml.refuse(QString("tile %1 is in none of the tilesets").arg(gid));
    static const Tile none;
    return none;
}

} // namespace levelweft::tmx
