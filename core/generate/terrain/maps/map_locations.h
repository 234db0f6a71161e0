#pragma once

#include "core/generate/terrain/terrain_line.h"

#include <QHash>

#include <mutex>

namespace levelweft {

/// Resolves the relative map paths in a level's Terrain lines to files. It is one of the level's assets, so
/// the maps are still found after the level is saved elsewhere, and are never mistaken for another level's
/// maps of the same name.
class MapLocations {
public:
    /// Records the location of each map of these lines that exists beside `levelPath`.
    void remember(const TerrainLines& lines, const QString& levelPath);
    /// Like `remember`, but keeps the locations that are already known.
    void rememberNew(const TerrainLines& lines, const QString& levelPath);
    /// Takes the locations that are not yet known from another level's.
    void borrow(const TerrainLines& lines, MapLocations& other);
    /// Returns the recorded location of a map, or else its path beside the level. Empty if the file is in
    /// neither place.
    QString find(const QString& relativePath, const QString& levelPath);

private:
    std::mutex mutex_;
    QHash<QString, QString> places_;
};

} // namespace levelweft
