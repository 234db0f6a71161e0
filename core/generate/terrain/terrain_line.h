#pragma once

#include "core/model/level.h"

namespace levelweft {

/// What a `Terrain:` line says about one tile. Paths are relative to the level.
struct TerrainLine {
    struct Layer {
        QString name;
        /// The color and the texture may be empty.
        QString color;
        QString texture;
        float tiling = 0;
    };

    /// The corner at minimum X and Z, at the height of sample value 0.
    Vec3 position;
    Vec3 size;
    /// The number of samples along each side.
    int samples = 0;
    /// The sea level above `position`, or 0 if there is no sea.
    float sea = 0;
    QString heightmap;
    /// The map of the water levels of rivers and lakes. May be empty.
    QString water;
    std::vector<Layer> layers;
    QStringList splats;
    /// Each detail plant's prefab, and the path of its density map.
    std::vector<std::pair<QString, QString>> details;

    /// Empty unless `object` is a Terrain with a heightmap. A size that cannot be read is 0.
    static std::optional<TerrainLine> from(const Object& object);
    Object object() const;

    Area area() const;
    QStringList files() const;
};

using TerrainLines = std::vector<TerrainLine>;

bool isTerrainLine(const Object& object);
Name terrainPrefab();
/// Returns the level's Terrain lines. A repeated call searches only the pages of objects that have changed.
TerrainLines terrainLinesOf(const Level& level);

} // namespace levelweft
