#pragma once

#include "core/generate/terrain/ground.h"
#include "core/generate/terrain/terrain_line.h"

namespace levelweft {

/// The ground that the maps of these lines describe. `lines` is not empty. Splat and detail maps that cannot
/// be read leave plain grass.
Result<std::shared_ptr<const Ground>> readGround(const TerrainLines& lines, const QString& levelPath,
                                                 QString key);

/// Notes that the maps of these lines lie beside `levelPath`, for when the level is no longer there.
void rememberMaps(const TerrainLines& lines, const QString& levelPath);
/// Where a map is: beside the level, else where it was last seen. Empty when it is in neither place.
QString findMap(const QString& relativePath, const QString& levelPath);

} // namespace levelweft
