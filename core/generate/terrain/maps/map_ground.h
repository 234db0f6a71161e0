#pragma once

#include "core/generate/terrain/ground.h"
#include "core/generate/terrain/terrain_line.h"

namespace levelweft {

/// The ground that the maps of these lines describe. `lines` is not empty. Splat and detail maps that cannot
/// be read leave plain grass.
Result<std::shared_ptr<const Ground>> readGround(const TerrainLines& lines, const QString& levelPath,
                                                 QString key);

} // namespace levelweft
