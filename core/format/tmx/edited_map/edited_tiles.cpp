#include "core/format/tmx/edited_map/edited_tiles.h"

#include "core/format/tmx/tilesets/tileset_elements.h"
#include "core/model/art/tile_changes.h"

#include <QFileInfo>

namespace levelweft::tmx {
namespace {

Element& ensureTileElement(Element& tileset, int id) {
    const auto isTile = [](const Element& child) { return child.name == u"tile"; };
    auto place = std::ranges::find_if(tileset.children, [&](const Element& child) {
        return isTile(child) ? child["id"].toInt() >= id : child.name == u"wangsets";
    });
    if (place == tileset.children.end() || !isTile(*place) || (*place)["id"].toInt() != id) {
        place = tileset.children.insert(place, Element{"tile"}.set("id", id));
    }
    return *place;
}

/// Properties that a prefab cannot declare are left alone, since the designer never saw them.
void putTileProperties(Element& element, const TileTraits& tile) {
    PropertyTypes types;
    const Properties before = propertiesOfTile(element, &types);
    for (const auto [key, value] : before.asKeyValueRange()) {
        if (declarationOfTileProperty(key, value, types) &&
            std::ranges::count(tile.properties, key, &Property::name) == 0) {
            removeProperty(element, key);
        }
    }
    for (const Property& property : tile.properties) {
        if (!before.contains(property.name) || before[property.name] != property.initial) {
            setProperty(element, property.name, property.initial, property);
        }
    }
}

void putTilePart(Element& element, const Tileset& tileset, int id, TilePart part) {
    const TileTraits tile = tileset.tiles.value(id);
    const Element fresh = elementOfTile(tileset, id, {});
    const char* const child = part == TilePart::Animation ? "animation" : "objectgroup";
    if (part == TilePart::Probability) {
        element.setUnless("probability", tile.probability, 1);
    } else if (part == TilePart::Properties) {
        putTileProperties(element, tile);
    } else {
        // Old maps keep a tile's properties on the group of its shapes.
        Element& group = element.ensureChild(child);
        group.removeChildren(part == TilePart::Animation ? "frame" : "object");
        std::ranges::copy(fresh.child(child).children, std::back_inserter(group.children));
        if (group.children.empty()) {
            element.removeChildren(child);
        }
    }
}

} // namespace

void putTileEdits(SourceMap& map, Notes& notes) {
    for (Element& element : map.root.element.children) {
        const Tileset* tileset =
            element.name == u"tileset" ? map.tilesets.artAt(element["firstgid"].toUInt()) : nullptr;
        for (const int id : tileset ? tileset->tiles.keys() : QList<int>()) {
            for (const TilePart part : tileParts) {
                if (!isChangedLocally(tileset->tiles[id], part)) {
                    continue;
                }
                if (element.has("source")) {
                    notes.add("What was changed about these tiles is not in " +
                                  QFileInfo(element["source"]).fileName() + ", which is never written over",
                              tileset->prefabName(id).text());
                } else if (tileset->has(id)) {
                    putTilePart(ensureTileElement(element, id), *tileset, id, part);
                }
            }
        }
    }
}

} // namespace levelweft::tmx
