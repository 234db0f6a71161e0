#pragma once

#include "core/model/level.h"

namespace levelweft {

/// What a `Terrain:` line says about one tile. Paths are relative to the level.
struct TerrainLine {
    struct Layer {
        QString name;
        /// These may be empty.
        QString color;
        QString texture;
        float tiling = 0;
    };

    /// The corner at minimum X and Z, at the height of sample value 0.
    Vec3 position;
    Vec3 size;
    /// Along each side.
    int samples = 0;
    /// Above `position`; 0 when there is no water.
    float sea = 0;
    QString heightmap;
    /// The levels of rivers and lakes. May be empty.
    QString water;
    std::vector<Layer> layers;
    QStringList splats;
    /// Prefab and path.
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
/// Asking again costs only what has changed since.
TerrainLines terrainLinesOf(const Level& level);

} // namespace levelweft
