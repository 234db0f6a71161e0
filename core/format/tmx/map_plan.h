#pragma once

#include "core/format/tmx/sheet.h"
#include "core/model/layers.h"

#include <QSize>

namespace levelweft::tmx {

/// One prefab in the tileset. Its gid is its index plus one.
struct PlannedTile {
    Prefab prefab;
    /// The rotation that an unturned tile stands for.
    Vec3 rotation;
    /// Whether the name comes back from a map as it is. If not, each object carries its exact line.
    bool keepsName = true;
};

/// A tile layer when it has `cells`, and otherwise an object layer.
struct PlannedLayer {
    QString name;
    float height = 0;
    /// Row by row from the top.
    std::vector<Gid> cells;
    ObjectIds objects;
    /// The level's layer that it is a part of.
    QString layer;
    LayerLook look;
    /// The prefabs among its tiles that have another layer of their own, by name.
    QStringList guests;
};

/// Where each object of a level goes in a map.
struct MapPlan {
    Sheet sheet;
    QSize size;
    std::vector<PlannedTile> tiles;
    /// The gid of each prefab.
    NameTable<Gid> gids;
    /// From the bottom up.
    std::vector<PlannedLayer> layers;

    Gid gidOf(Name name) const { return *gids.find(name); }
};

/// Plain objects on the grid go to one tile layer per layer and height, unless that layer would be
/// nearly empty. All others go to an object layer, so the map's size follows the number of objects. `listed`
/// is told the tiles early, so that their picture can be drawn meanwhile.
Result<MapPlan> planMap(const Level& level, const Palette& palette,
                        const std::function<void(const std::vector<PlannedTile>&)>& listed);

} // namespace levelweft::tmx
