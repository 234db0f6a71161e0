#pragma once

#include "core/generate/terrain/terrain_line.h"

namespace levelweft {

/// Notes that the maps of these lines lie beside `levelPath`, for when the level is no longer there.
void rememberMaps(const TerrainLines& lines, const QString& levelPath);
/// Where a map is: beside the level, else where it was last seen. Empty when it is in neither place.
QString findMap(const QString& relativePath, const QString& levelPath);

} // namespace levelweft
