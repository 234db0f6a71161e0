#pragma once

#include "core/generate/terrain/maps/map_locations.h"
#include "core/model/ground/ground.h"

namespace levelweft {

/// Reads the ground from the maps that these lines name. `lines` must not be empty. Splat and detail maps
/// that cannot be read leave plain grass.
Result<std::shared_ptr<const Ground>> readGround(const TerrainLines& lines, MapLocations& places,
                                                 const QString& levelPath, QString key);

} // namespace levelweft
