#include "core/format/tmx/tilesets/map_art.h"

#include "core/base/files.h"
#include "core/model/art/tile_changes.h"
#include "core/model/layers.h"
#include "core/model/objects/identity.h"

namespace levelweft::tmx {
namespace {

constexpr QLatin1StringView tiledNameMember("tiledName");

bool isSamePicture(const QString& one, const QString& other) {
    return one == other || (!one.isEmpty() && !other.isEmpty() && realPath(one) == realPath(other));
}

/// Whether each tile id stands for the same picture in both tilesets.
bool hasSameTiles(const Tileset& known, const Tileset& found) {
    if (known.offset != found.offset || known.fit != found.fit || known.transparent != found.transparent ||
        !isSamePicture(known.image, found.image)) {
        return false;
    }
    if (!found.isCollection()) {
        return known.tileSize == found.tileSize && known.margin == found.margin &&
               known.spacing == found.spacing && known.columns() == found.columns();
    }
    QList<int> shared = found.tiles.keys();
    shared.removeIf([&](int id) { return !known.has(id); });
    return !shared.isEmpty() && std::ranges::all_of(shared, [&](int id) {
        return isSamePicture(known.fileOf(id), found.fileOf(id)) && known.rectOf(id) == found.rectOf(id);
    });
}

bool hasSameClasses(const Tileset& known, const Tileset& found) {
    return std::ranges::all_of(found.tiles.keys(), [&](int id) {
        const QJsonValue kind = found.tiles.value(id).extraJson.value("class");
        const QJsonValue knownKind = known.tiles.value(id).extraJson.value("class");
        return kind.isUndefined() || knownKind.isUndefined() || kind == knownKind;
    });
}

} // namespace

Tileset MapArt::adopt(Tileset tileset) {
    const QString name = tileset.name;
    const QStringList taken = adopted_.values();
    const QStringList ofSameFile = tileset.source.isEmpty() ? QStringList() : adopted_.values(tileset.source);
    const auto known = std::ranges::find_if(palette_.tilesets, [&](const Tileset& each) {
        return (each.name == name || each.extraJson[tiledNameMember] == name) &&
               (!taken.contains(each.name) || ofSameFile.contains(each.name)) &&
               hasSameTiles(each, tileset) &&
               ((!each.source.isEmpty() && each.source == tileset.source) || hasSameClasses(each, tileset));
    });
    const QString source = tileset.source;
    if (known == palette_.tilesets.end()) {
        tileset.name = palette_.freeTilesetName(name);
        if (tileset.name != name) {
            tileset.extraJson[tiledNameMember] = name;
        }
    } else {
        // The known tileset gains the tiles that were added in Tiled, and keeps the designer's settings for
        // the others.
        Tileset grown = *known;
        grown.imageSize = grown.imageSize.expandedTo(tileset.imageSize);
        grown.tiles = tileset.tiles;
        for (auto [id, tile] : known->tiles.asKeyValueRange()) {
            TileTraits& kept = grown.tiles[id] = tile;
            // Changes made in the tileset's file are taken over, except where the designer changed the same
            // part here.
            for (const TilePart part : tileParts) {
                if (!source.isEmpty() && known->source == source && !isChangedLocally(tile, part)) {
                    copyPart(tileset.tiles.value(id), kept, part);
                }
            }
        }
        tileset = grown;
    }
    palette_.putTileset(tileset);
    adopted_.insert(source, tileset.name);
    return tileset;
}

Name MapArt::prefabFor(Name kind, Name tile, bool hasRole) {
    Name& name = prefabs_[{kind.number(), tile.number()}];
    if (!name.isEmpty()) {
        return name;
    }
    Prefab prefab = palette_.describe(kind);
    if (kind == tile || prefab.tileName == tile) {
        return name = kind;
    }
    if (!prefab.hasPicture()) {
        redrawn_ += kind.text();
    } else if (hasRole && !isLinkable(prefab.role)) {
        return name = tile;
    } else {
        prefab = {.name = Name(kind.text() + '_' + tile.text()),
                  .layer = prefab.layer,
                  .role = prefab.role,
                  .link = isLinkable(prefab.role) ? prefab.channel() : QString(),
                  .properties = prefab.properties};
        if (palette_.find(prefab.name)) {
            return name = prefab.name;
        }
    }
    prefab.tileName = tile;
    palette_.put(prefab);
    return name = prefab.name;
}

void MapArt::noteProperties(Name prefab, const QString& kind, const Properties& values,
                            const PropertyTypes& types) {
    PropertyUse& use = uses_[prefab.text()];
    use.kind = kind;
    use.types.insert(types);
    for (const auto [key, value] : values.asKeyValueRange()) {
        use.values[key].insert(value);
    }
}

void MapArt::declareProperties(const ProjectTypes& project) {
    for (auto [name, use] : uses_.asKeyValueRange()) {
        Prefab prefab = palette_.describe(Name(name));
        const std::size_t count = prefab.properties.size();
        use.types.insert(project.membersOf(use.kind));
        for (const Property& found : std::as_const(use.types)) {
            const Property property = project.withChoices(found);
            const auto suits = [&](const QString& value) {
                return value.isEmpty() || property.problemWith(value).isEmpty();
            };
            if (property.problem().isEmpty() && fieldNameOf(property.name) == property.name &&
                (property.type != Property::Text || !property.initial.isEmpty()) &&
                std::ranges::all_of(use.values.value(property.name), suits) &&
                std::ranges::count(prefab.properties, property.name, &Property::name) == 0) {
                prefab.properties.push_back(property);
            }
        }
        if (prefab.properties.size() != count) {
            palette_.put(prefab);
        }
    }
}

QStringList MapArt::pictures() const {
    QStringList files;
    for (const QString& name : adopted_) {
        files += palette_.findTileset(name)->pictureFiles();
    }
    return files;
}

std::function<void(Palette&)> MapArt::additions() const {
    Palette added = palette_;
    std::erase_if(added.tilesets,
                  [&](const Tileset& set) { return std::ranges::count(before_.tilesets, set) > 0; });
    std::erase_if(added.prefabs,
                  [&](const Prefab& prefab) { return std::ranges::count(before_.prefabs, prefab) > 0; });
    if (added.tilesets.empty() && added.prefabs.empty()) {
        return {};
    }
    return [added](Palette& palette) {
        for (const Tileset& tileset : added.tilesets) {
            palette.putTileset(tileset);
        }
        for (const Prefab& prefab : added.prefabs) {
            palette.put(prefab);
        }
    };
}

void copyUsedTiles(const Palette& from, Palette& to, Level& level) {
    Palette known = to;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (const Prefab* entry = from.find(name); entry && !known.find(name) && !from.describe(name).tile) {
            known.put(*entry);
        }
    }
    MapArt art(known);
    QHash<QString, Tileset> adopted;
    NameTable<Prefab> renamed;
    for (const auto& [name, count] : prefabCounts(level)) {
        const Prefab prefab = from.describe(name);
        if (!prefab.tile) {
            continue;
        }
        Tileset set = prefab.tile->set;
        const QString former =
            std::exchange(set.name, set.extraJson.value(tiledNameMember).toString(set.name));
        if (!adopted.contains(former)) {
            adopted[former] = art.adopt(set);
        }
        const Name tile = adopted[former].prefabName(prefab.tile->id);
        if (const Name now = prefab.tileName.isEmpty() ? tile : art.prefabFor(name, tile, false);
            now != name) {
            renamed[name] = art.palette().describe(now);
        }
    }
    to = art.palette();
    PrefabTable before(from);
    const ObjectIds ids =
        level.objects.idsWhere([&](const Object& object) { return renamed.find(object.prefab) != nullptr; });
    for (const ObjectId id : ids) {
        const Object& object = level.objects[id];
        const Prefab& prefab = renamed[object.prefab];
        level.objects.set(id,
                          {prefab.name, object.position, object.rotation,
                           fieldsOnLayer(object.fields, prefab, layerNameOf(object, before[object.prefab]))});
    }
}

} // namespace levelweft::tmx
