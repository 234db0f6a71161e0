#include "core/format/tmx/tilesets/tilesets.h"

#include "core/format/tmx/tilesets/tileset_elements.h"
#include "core/model/art/tile_changes.h"

namespace levelweft::tmx {
namespace {

QPointF anchorOf(const QString& alignment) {
    if (alignment.isEmpty() || alignment == "unspecified") {
        return {0, 1};
    }
    return {alignment.endsWith("left") ? 0 : (alignment.endsWith("right") ? 1 : 0.5),
            alignment.startsWith("top") ? 0 : (alignment.startsWith("bottom") ? 1 : 0.5)};
}

Tile readTile(XmlFile& xml, const Element& element, Tile tile) {
    tile.kind = element.kind();
    tile.properties = asFields(propertiesOfTile(element));
    const std::vector<double> angles = xml.numbersIn(tile.properties, rotationProperty, 3);
    tile.rotation = {static_cast<float>(angles[0]), static_cast<float>(angles[1]),
                     static_cast<float>(angles[2])};
    return tile;
}

} // namespace

Tile tileWithArt(const TileOfSet& art, QSizeF cellSize) {
    const QSizeF size = art.set.rectOf(art.id).size().expandedTo({1, 1});
    const QSizeF drawn = art.set.fit == Tileset::TrueSize ? size : cellSize;
    return {.label = art.set.prefabName(art.id).text(),
            .hasArt = true,
            .size = size,
            .drawn = drawn,
            .anchor = anchorOf({}),
            .fillsCell = drawn == cellSize && drawn.width() == drawn.height() && art.set.offset.isNull()};
}

Tilesets::Entry Tilesets::readEntry(XmlFile& xml, const Element& element, const QString& source,
                                    QSizeF cellSize, MapArt* art) {
    Entry set{element["name"].isEmpty() ? "Tile" : element["name"],
              static_cast<Gid>(xml.integer(element, "tilecount", 0, tileMask)),
              art ? tilesetFrom(xml, element, art->palette()) : std::nullopt,
              {.size = {xml.number(element, "tilewidth"), xml.number(element, "tileheight")},
               .drawn = cellSize,
               .anchor = anchorOf(element["objectalignment"])}};
    if (set.art) {
        set.art->source = source;
        if (source.isEmpty()) {
            set.art->extraJson[embeddedMember] = true;
        }
        set.art->cellPixels = set.art->tileSize == cellSize.toSize() ? QSize() : cellSize.toSize();
        set.art = art->adopt(*set.art);
        set.name = set.art->name;
    } else if (std::ranges::any_of(byFirstGid_,
                                   [&](const auto& each) { return each.second.name == set.name; })) {
        set.name += QString::number(byFirstGid_.size() + 1);
    }
    for (const Element& child : element.children) {
        if (child.name == "tile") {
            Tile& tile = set.tiles[static_cast<Gid>(xml.integer(child, "id", 0, tileMask))] =
                readTile(xml, child, set.defaults);
            if (art && !set.art && !tile.kind.isEmpty()) {
                const bool isTaken = usedClasses_.contains(tile.kind);
                usedClasses_.insert(tile.kind);
                tile.kind = isTaken ? QString() : tile.kind;
            }
        }
    }
    return set;
}

void Tilesets::read(XmlFile& xml, const Element& element, QSizeF cellSize, MapArt* art) {
    const auto firstGid = static_cast<Gid>(xml.integer(element, "firstgid", 1, tileMask));
    if (!element.has("source")) {
        byFirstGid_[firstGid] = readEntry(xml, element, {}, cellSize, art);
        return;
    }
    const QString source = xml.resolved(element["source"]);
    XmlFile external(source, "tileset");
    byFirstGid_[firstGid] = readEntry(external, external.readElement(), source, cellSize, art);
    if (const Result<> outcome = external.outcome(); !outcome) {
        xml.refuse("its tileset " + outcome.error().text());
    }
}

const Tile* Tilesets::find(Gid gid) {
    gid &= tileMask;
    auto found = byFirstGid_.upper_bound(gid);
    if (found == byFirstGid_.begin()) {
        return nullptr;
    }
    auto& [firstGid, set] = *--found;
    const Gid id = gid - firstGid;
    const bool hasArt = set.art && set.art->has(static_cast<int>(id));
    if (!hasArt && set.count != 0 && id >= set.count && !set.tiles.contains(id)) {
        return nullptr;
    }
    Tile& known = set.tiles.try_emplace(id, set.defaults).first->second;
    if (known.label.isEmpty() && hasArt) {
        Tile tile = tileWithArt({*set.art, static_cast<int>(id)}, set.defaults.drawn);
        tile.kind = known.kind;
        tile.rotation = known.rotation;
        tile.properties = known.properties;
        tile.anchor = known.anchor;
        known = tile;
    } else if (known.label.isEmpty()) {
        known.label = set.name + '_' + QString::number(id);
    }
    return &known;
}

const Tile& Tilesets::tile(XmlFile& xml, Gid gid) {
    if (const Tile* found = find(gid)) {
        return *found;
    }
    xml.refuse(QString("tile %1 is in none of the tilesets").arg(gid & tileMask));
    static const Tile none{.drawn = {1, 1}};
    return none;
}

const Tileset* Tilesets::artAt(Gid firstGid) const {
    const auto found = byFirstGid_.find(firstGid);
    if (found == byFirstGid_.end()) {
        return nullptr;
    }
    const std::optional<Tileset>& art = found->second.art;
    return art ? &*art : nullptr;
}

Gid Tilesets::gidOf(const Prefab& prefab) const {
    const QString name = prefab.name.text();
    for (const auto& [firstGid, set] : byFirstGid_) {
        if (prefab.tile && set.art && set.art->name == prefab.tile->set.name) {
            return firstGid + static_cast<Gid>(prefab.tile->id);
        }
        if (const Gid id = name.section('_', -1).toUInt();
            !prefab.tile && id <= tileMask - firstGid &&
            name == usableName(set.name + '_' + QString::number(id))) {
            return firstGid + id;
        }
        for (const auto& [id, tile] : set.tiles) {
            if (!prefab.tile && !tile.kind.isEmpty() && usableName(tile.kind) == name) {
                return firstGid + id;
            }
        }
    }
    return 0;
}

Gid Tilesets::append(const Tileset& art, QSizeF cellSize) {
    Gid firstGid = 1;
    if (!byFirstGid_.empty()) {
        const auto& [lastGid, last] = *byFirstGid_.rbegin();
        firstGid = lastGid + std::max({Gid{1}, last.count, last.art ? gidSpanOf(*last.art) : 0,
                                       last.tiles.empty() ? 0 : last.tiles.rbegin()->first + 1});
    }
    byFirstGid_[firstGid] = {art.name, gidSpanOf(art), art, {.drawn = cellSize, .anchor = anchorOf({})}};
    return firstGid;
}

} // namespace levelweft::tmx
