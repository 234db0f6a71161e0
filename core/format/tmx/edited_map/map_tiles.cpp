#include "core/format/tmx/edited_map/map_tiles.h"

#include "core/format/tmx/tilesets/tileset_elements.h"

#include <QDir>

namespace levelweft::tmx {

const MapTiles::Entry& MapTiles::operator[](Name name) {
    return entries_.get(name, [&] {
        Entry entry{prefabs_[name], map_.tilesets.gidOf(prefabs_[name])};
        if (const std::optional<TileOfSet>& art = entry.prefab.tile; art && entry.gid == 0) {
            const Gid firstGid = map_.tilesets.append(art->set, map_.geometry.tileSize);
            const bool hasFile = QFileInfo(art->set.source).isFile();
            Element added = hasFile ? Element{"tileset"}
                                          .set("firstgid", firstGid)
                                          .set("source", QDir(folder_).relativeFilePath(art->set.source))
                                    : elementOfTileset(art->set, firstGid, folder_);
            if (hasFile) {
                // The tileset's file is read, since it decides the tile count and how tile objects are
                // anchored.
                XmlFile xml(QDir(folder_).filePath("map"), "map", "<map/>");
                MapArt known(map_.palette);
                Tilesets reread = map_.tilesets;
                reread.read(xml, added, map_.geometry.tileSize, &known);
                if (xml.outcome() && reread.gidOf(entry.prefab) != 0) {
                    map_.tilesets = reread;
                } else {
                    added = elementOfTileset(art->set, firstGid, folder_);
                }
            }
            map_.root.element.children.push_back(added);
            entry.gid = map_.tilesets.gidOf(entry.prefab);
        }
        const Tile* tile = map_.tilesets.find(entry.gid);
        entry.gid = tile ? entry.gid : 0;
        entry.tile = tile ? *tile : Tile();
        return entry;
    });
}

Gid MapTiles::cellFor(const Object& object) {
    constexpr std::size_t mostVariants = 64;
    std::vector<Variant>& variants = variants_[object.prefab];
    for (const Variant& variant : variants) {
        if (variant.fields == object.fields.number() && variant.rotation == object.rotation) {
            return variant.gid;
        }
    }
    if (variants.size() == mostVariants) {
        variants.clear();
    }
    return variants.emplace_back(Variant{object.fields.number(), object.rotation, computeCell(object)}).gid;
}

Gid MapTiles::computeCell(const Object& object) {
    const auto& [prefab, gid, tile] = (*this)[object.prefab];
    const MapGeometry& geometry = map_.geometry;
    const Flip flip = Flip::of(object.fields);
    const bool scaleIsProperty = tile.properties.contains("scale");
    const Properties fields = propertiesOf(object.fields);
    for (const auto [key, value] : fields.asKeyValueRange()) {
        const bool isExpressed = key == "layer" || (key == "flip" && flip != Flip()) ||
                                 (tile.properties.contains(key) && tile.properties[key] == value);
        if (!isExpressed) {
            return 0;
        }
    }
    const QPointF scale = scaleIsProperty ? QPointF(1, 1) : geometry.grid.pointOf(object.fields.scale());
    const float turn = wrappedDegrees(geometry.grid.turnOf(object));
    const bool isPlain = turn == 0 && scale == QPointF(1, 1);
    if (gid == 0 || std::abs(scale.x()) != 1 || std::abs(scale.y()) != 1 || std::fmod(turn, 90.0F) != 0 ||
        (!isPlain && !tile.fillsCell)) {
        return 0;
    }
    const Gid mirror = bitsOf({false, scale.x() < 0, scale.y() < 0});
    return gid | turnedFlips(bitsOf(flip) ^ mirror, static_cast<int>(turn) / 90);
}

} // namespace levelweft::tmx
