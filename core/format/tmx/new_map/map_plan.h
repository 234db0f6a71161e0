#pragma once

#include "core/format/tmx/tilesets/tilesets.h"
#include "core/model/layers.h"
#include "core/model/stage.h"

#include <QSize>

namespace levelweft::tmx {

/// One prefab in a tileset.
struct PlannedTile {
    Prefab prefab;
    /// The rotation that an unturned tile stands for.
    Vec3 rotation;
    /// Whether the prefab's name survives export and import unchanged. If not, each object carries its exact
    /// line.
    bool keepsName = true;
    Gid gid = 0;
    /// For a tile of the project's tilesets. Other prefabs are drawn into the map's own picture.
    std::optional<Tile> art;
};

/// One of the project's tilesets.
struct PlannedTileset {
    Tileset tileset;
    Gid firstGid = 0;
    /// The class to write for each tile that a named prefab is drawn with, by tile id.
    QHash<int, QString> classes;
};

/// A tile layer when it has `cells`, an image layer when it has an `image`, and otherwise an object layer.
struct PlannedLayer {
    QString name;
    float height = 0;
    /// Row by row from the top.
    std::vector<Gid> cells;
    ObjectIds objects;
    /// The level's layer that it is a part of.
    QString layer;
    LayerLook look;
    /// The names of the prefabs in `cells` that belong on another layer by default.
    QStringList prefabsFromOtherLayers;
    std::optional<ImageLayer> image;
};

/// Where each object of a level goes in a map.
struct MapPlan {
    MapGeometry geometry;
    QSize size;
    std::vector<PlannedTile> tiles;
    /// How many of `tiles`, from the first, are drawn into the picture that is written beside the map.
    int drawnCount = 0;
    std::vector<PlannedTileset> tilesets;
    /// Each prefab's place in `tiles`.
    NameTable<std::size_t> places;
    /// From the bottom up.
    std::vector<PlannedLayer> layers;

    std::size_t placeOf(Name name) const { return *places.find(name); }
    const PlannedTile& tileOf(Name name) const { return tiles[placeOf(name)]; }
};

/// The size, in tiles, of the picture that holds `count` prefabs.
QSize pictureSizeFor(int count);

/// Plans a new map. Plain objects on the grid go to one tile layer per layer and height, unless that layer
/// would be nearly empty. All others go to an object layer, so the map's size follows the number of objects.
/// `onTilesListed` is called as soon as the plan has its tiles, so that their picture can be drawn in
/// parallel.
Result<MapPlan> planMap(const Level& level, const Palette& palette,
                        const std::function<void(const MapPlan&)>& onTilesListed);

} // namespace levelweft::tmx
