#pragma once

#include "core/format/tmx/xml_file.h"

#include <map>
#include <memory>

namespace levelweft::tmx {

/// What a tile stands for.
struct Tile {
    /// Its type or class; empty when it has none.
    QString kind;
    /// For a tile without a kind: its picture's name, or else its tileset's name and its id.
    QString label;
    Vec3 rotation;
    Properties properties;
    QSizeF size;
    /// The point of a tile object that its x and y give, from (0, 0) at the top left to (1, 1).
    QPointF anchor;
};

/// The tilesets of a map or a template.
class Tilesets {
public:
    /// Reads the current <tileset> element, and the file that it names, if any.
    void read(XmlFile& xml);
    /// Flips in `gid` are ignored. A gid that no tileset has is a fault in `xml`.
    const Tile& tile(XmlFile& xml, Gid gid);

private:
    struct Tileset {
        QString name;
        /// 0 when the file does not say.
        Gid count = 0;
        /// What its tiles have in common.
        Tile plain;
        std::map<Gid, Tile> tiles;
    };

    static Tileset readContent(XmlFile& xml);

    std::map<Gid, Tileset> byFirstGid_;
};

} // namespace levelweft::tmx
