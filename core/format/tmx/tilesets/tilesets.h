#pragma once

#include "core/format/tmx/syntax/xml_file.h"
#include "core/format/tmx/tilesets/map_art.h"

#include <map>

namespace levelweft::tmx {

/// What a tile stands for.
struct Tile {
    /// Its type or class; empty when it has none.
    QString kind;
    /// Its tileset's name and its id.
    QString label;
    /// Whether the palette has its picture, under the name `label`.
    bool hasArt = false;
    Vec3 rotation;
    Properties properties;
    QSizeF size;
    /// How large an unscaled object draws it.
    QSizeF drawn;
    /// The point of a tile object that its x and y give, from (0, 0) at the top left to (1, 1).
    QPointF anchor;
    /// Whether it covers just its cell, so that a flip is the same as a turn and a negative scale.
    bool fillsCell = true;

    /// Whether the tile's flips are imported as a rotation and a scale, which games and the checker see. That
    /// suits game objects. A tile that is only art gets a `flip=` field instead.
    bool isTurnedByFlips() const { return fillsCell && (!hasArt || !kind.isEmpty()); }
};

/// Describes one of the palette's tiles for a map whose cells are `cellSize` pixels.
Tile tileWithArt(const TileOfSet& art, QSizeF cellSize);

/// The tilesets of a map or a template.
class Tilesets {
public:
    /// Reads a <tileset> element of `xml`, or the file that it names. If `art` is null, its picture is
    /// ignored.
    void read(XmlFile& xml, const Element& element, QSizeF cellSize, MapArt* art);
    /// The tile for `gid`, ignoring flips. A gid that no tileset has is reported through `xml`.
    const Tile& tile(XmlFile& xml, Gid gid);
    /// Null for a gid that no tileset has.
    const Tile* find(Gid gid);

    /// The palette's tileset for the one that starts at `firstGid`; null when that has no picture.
    const Tileset* artAt(Gid firstGid) const;
    /// The prefab's gid; 0 when it is not a tile of these tilesets.
    Gid gidOf(const Prefab& prefab) const;
    /// Adds a tileset of the palette after the others, and returns its first gid.
    Gid append(const Tileset& art, QSizeF cellSize);

private:
    struct Entry {
        QString name;
        /// 0 when the file does not say.
        Gid count = 0;
        std::optional<Tileset> art;
        /// What its tiles have in common.
        Tile defaults;
        std::map<Gid, Tile> tiles;
    };

    Entry readEntry(XmlFile& xml, const Element& element, const QString& source, QSizeF cellSize,
                    MapArt* art);

    std::map<Gid, Entry> byFirstGid_;
    /// The classes already used by tiles without a picture. Only the first such tile keeps its class.
    QSet<QString> usedClasses_;
};

} // namespace levelweft::tmx
