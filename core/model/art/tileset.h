#pragma once

#include "core/model/art/pictures.h"
#include "core/model/objects/object.h"
#include "core/model/palette/property.h"
#include "core/model/palette/role.h"

#include <QJsonArray>
#include <QList>
#include <QMap>
#include <QRect>

namespace levelweft {

struct TileFrame {
    /// A tile of the same tileset.
    int tile = 0;
    int milliseconds = 100;

    bool operator==(const TileFrame&) const = default;
};

/// What one tile has beyond its place in a sheet.
struct TileTraits {
    /// A display name. The tile's prefab is still named after its number.
    QString name;
    Role role = Role::Decor;
    /// The tile's properties, with its own values as their defaults.
    DeclaredProperties properties;
    /// Its weight when a brush chooses by chance.
    double probability = 1;
    /// Its collision shapes, for the game: objects as a Tiled JSON file has them, in the tile's pixels.
    QJsonArray collision;
    QList<TileFrame> animation;
    /// In a collection: the absolute path of its picture, and the part of that which is the tile.
    QString image;
    QRect rect;
    /// Other members of its JSON entry, written back unchanged: those that this version does not know, and
    /// notes left by importers.
    QJsonObject extraJson;

    bool operator==(const TileTraits&) const = default;
};

/// A sheet that is cut into tiles, or a collection of pictures. Copies are cheap.
///
/// A tile is drawn with its bottom left corner on that of its object's cell, so a large one overhangs up and
/// to the right.
struct Tileset {
    QString name;
    /// The absolute path of the sheet; empty for a collection.
    QString image;
    /// The sheet's size when it was cut. The tiles keep their numbers if the picture grows or goes missing.
    QSize imageSize;
    /// The size of a tile. In a collection, it is large enough for every tile.
    QSize tileSize{16, 16};
    int margin = 0;
    int spacing = 0;
    /// The color of the sheet that is not drawn.
    std::optional<QRgb> transparent;
    /// Shifts every tile, in pixels to the right and down.
    QPoint offset;
    /// How many pixels make a cell in a level that does not say; with none, `tileSize` does.
    QSize cellPixels;
    /// How a tile is sized: left as it is, stretched to fill one cell, or scaled to fit one cell with its
    /// proportions kept.
    enum Fit { TrueSize, Stretched, Fitted };
    Fit fit = TrueSize;
    /// The layer of tiles whose line names none.
    QString layer = "Ground";
    /// The absolute path of the file that it came from, such as a .tsx.
    QString source;
    /// By number. A sheet lists only the tiles that have something of their own; a collection lists all.
    QMap<int, TileTraits> tiles;
    /// Other members of its JSON entry, written back unchanged: those that this version does not know, and
    /// notes left by importers.
    QJsonObject extraJson;
    Pictures pictures;

    bool isCollection() const { return image.isEmpty(); }
    /// The columns and rows of a sheet, whose tiles are numbered from 0, row by row.
    int columns() const;
    int rows() const;
    int count() const { return isCollection() ? static_cast<int>(tiles.size()) : columns() * rows(); }
    bool has(int id) const { return isCollection() ? tiles.contains(id) : id >= 0 && id < count(); }
    Name prefabName(int id) const { return Name(name + '_' + QString::number(id)); }

    /// The file that holds a tile, and where in it the tile is.
    QString fileOf(int id) const { return isCollection() ? tiles.value(id).image : image; }
    QRect rectOf(int id) const;
    /// The tile's pixels, premultiplied. Null when its picture cannot be read.
    QImage imageOf(int id) const;
    /// The tile that shows `milliseconds` into the animation of tile `id`.
    int frameOf(int id, qint64 milliseconds) const;
    QStringList pictureFiles() const;

    /// Why the tileset is invalid; empty when it is valid.
    QString problem() const;

    bool operator==(const Tileset&) const = default;
};

struct TileOfSet {
    Tileset set;
    int id = 0;

    bool operator==(const TileOfSet&) const = default;
};

/// How an object's picture is mirrored within its own rectangle, before the object is scaled and turned. The
/// `flip=` field holds some of the letters d, h and v, which apply in that order.
struct Flip {
    /// Rows become columns.
    bool diagonal = false;
    bool horizontal = false;
    bool vertical = false;

    /// This parses the fields, so cache the result in a loop over objects.
    static Flip of(const Fields& fields);
    /// `fields` with this flip, or without the field if it is none.
    Fields appliedTo(const Fields& fields) const;

    bool operator==(const Flip&) const = default;
};

} // namespace levelweft
