#pragma once

#include "core/model/art/pictures.h"
#include "core/model/art/tileset.h"
#include "core/model/layer_look.h"
#include "core/model/meshes/model_file.h"
#include "core/model/objects/name_table.h"
#include "core/model/objects/object.h"
#include "core/model/palette/property.h"
#include "core/model/track/piece.h"

#include <QMap>
#include <QRgb>
#include <QStringList>

#include <memory>

namespace levelweft {

class Sprite;

/// A kind of object: how it looks, what it means to the checker, and which properties its objects may have.
struct Prefab {
    Name name;
    /// The colors that stand for it in a sketch. The first one is its own.
    std::vector<QRgb> colors;
    /// The built-in picture, a file of resources/art without its extension.
    QString art = placeholderArt;
    /// The absolute path of a picture to draw instead.
    QString sprite;
    /// How many of the sprite's pixels make a cell. With none, the sprite is fitted into one cell.
    QSize cellPixels;
    /// The point of such a sprite that lies at the object's position, from 0,0 at its top left to 1,1.
    QPointF pivot{0.5, 0.5};
    QString layer = "Decor";
    Role role = Role::Decor;
    /// What pairs a key with its door, a switch with its gates, a portal with its twin. Usually empty, and
    /// then taken from the name.
    QString link;
    /// The rotation of newly placed objects.
    Vec3 rotation;
    /// How far above the working height new objects are placed on XZ.
    float height = 0;
    /// Ids, classes and layer labels of an SVG that stand for it, as "#id", ".class" and "layer:label".
    QStringList selectors;
    /// How a sketch's shapes become it: "fill" their cells, or "one" object each. Empty lets the shape
    /// decide.
    QString placing;
    /// The fields that its objects may have, with their types.
    DeclaredProperties properties;
    /// Its heading in the Palette panel.
    QString group;
    /// The loaded `sprite`, which the project attaches.
    std::shared_ptr<const Sprite> picture;
    /// Other members of its JSON entry, written back unchanged: those that this version does not know, and
    /// notes left by importers.
    QJsonObject extraJson;
    /// A tile to draw it with, such as Desert_12.
    Name tileName;
    /// The tile that `tileName` or its own name stands for. `Palette::describe` attaches it, and it is never
    /// stored.
    std::optional<TileOfSet> tile;
    /// Where a track enters and leaves it, if it is a piece of one.
    TrackPiece track;
    /// If set, the model is drawn in place of any sprite or tile.
    ModelFile model;

    /// Whether a sprite, a tile or a model is drawn in place of its `art`.
    bool hasPicture() const { return tile || !sprite.isEmpty() || !model.isEmpty(); }
    /// The first of `colors`, or else a color that depends on the name alone.
    QRgb color() const;
    /// `link`, or else the name without its role and number: "Red" for KeyRed, DoorRed and PortalsRed2.
    QString channel() const;
    /// Whether it is on the channel of small keys, each of which opens any one small door and is then spent.
    bool isSmall() const { return channel() == "Small"; }

    bool operator==(const Prefab&) const = default;
};

/// The prefabs that a level's folder knows, and their layers.
struct Palette {
    std::vector<Prefab> prefabs;
    /// The layers' names, from the bottom up.
    QStringList layers = {"Ground", "Structure", "Decor", "Items", "Actors"};
    /// Sketch colors that stand for nothing, such as a background.
    std::vector<QRgb> ignoredColors;
    QStringList ignoredSelectors;
    /// By layer name, for the layers that are not drawn plainly.
    QMap<QString, LayerLook> layerLooks;
    /// The members of the file that have no field here, kept as JSON. They are the dressing rules
    /// (`ruleSetsOf`), the world map (`worldPlaces`), the saved stamps (`savedStamp`), and whatever this
    /// version does not know, which is written back unchanged.
    QJsonObject extraJson;
    std::vector<Tileset> tilesets;

    static const Palette& builtIn();

    /// The entry for `name`, if this palette lists it.
    const Prefab* find(Name name) const;
    /// What `name` is: its entry here, else a tile, else the built-in entry, else a guess from the built-in
    /// families (`Enemy*`, `Key<Color>` and so on), else decor. An entry that has a tile's name and no sprite
    /// keeps the tile's picture.
    Prefab describe(Name name) const;
    /// Replaces the entry of the same name, or adds one.
    void put(const Prefab& prefab);
    const Tileset* findTileset(const QString& name) const;
    /// The tile that `name` stands for, as Desert_12 does for tile 12 of Desert.
    std::optional<TileOfSet> tileNamed(Name name) const;
    /// Replaces the tileset of the same name, or adds one.
    void putTileset(const Tileset& tileset);
    /// A name like `wanted` that a level line can hold, and whose tiles would take no other prefab's name.
    QString freeTilesetName(const QString& wanted) const;
    /// Adds the default layer of `role` to `layers` at its usual position, unless it is there already.
    void addDefaultLayer(Role role);

    bool operator==(const Palette&) const = default;
};

/// `Palette::describe` at the cost of an array lookup, for loops over objects. Use one per thread.
class PrefabTable {
public:
    explicit PrefabTable(Palette palette) : palette_(std::move(palette)) {}

    /// The reference stays valid for the life of the table.
    const Prefab& operator[](Name name) {
        return known_.get(name, [&] { return palette_.describe(name); });
    }
    const Palette& palette() const { return palette_; }

private:
    Palette palette_;
    NameTable<Prefab> known_;
};

} // namespace levelweft
