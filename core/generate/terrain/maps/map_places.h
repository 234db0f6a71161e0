#pragma once

#include "core/generate/terrain/terrain_line.h"

#include <QHash>

#include <mutex>

namespace levelweft {

/// Which file each map in a level's lines stands for. It is one of the level's assets, so the maps are still
/// found after the level is saved elsewhere, and never mistaken for another level's of the same name.
class MapPlaces {
public:
    /// Notes that the maps of these lines that lie beside `levelPath` are the ones meant.
    void remember(const TerrainLines& lines, const QString& levelPath);
    /// The same for those that have no place yet.
    void rememberNew(const TerrainLines& lines, const QString& levelPath);
    /// The same, from where another level has them.
    void borrow(const TerrainLines& lines, MapPlaces& other);
    /// Where the map was last seen, or else beside the level. Empty when it is in neither place.
    QString find(const QString& relativePath, const QString& levelPath);

private:
    std::mutex mutex_;
    QHash<QString, QString> places_;
};

} // namespace levelweft
