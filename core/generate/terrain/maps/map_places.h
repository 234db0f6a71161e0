#pragma once

#include "core/generate/terrain/terrain_line.h"

namespace levelweft {

/// Notes that the maps of these lines lie beside `levelPath`, for when the level is no longer there.
void rememberMaps(const TerrainLines& lines, const QString& levelPath);
/// Where a map is: beside the level, else where it was last seen. Empty when it is in neither place.
QString findMap(const QString& relativePath, const QString& levelPath);

/// Notes that in the level at `levelPath`, a line from before it was moved there means the map at `source`.
void rememberMove(const QString& relativePath, const QString& levelPath, const QString& source);
/// Like `findMap`, but a saved level is never given another level's map of the same name.
QString findOwnMap(const QString& relativePath, const QString& levelPath);

} // namespace levelweft
