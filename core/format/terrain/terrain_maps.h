#pragma once

#include "core/base/progress.h"
#include "core/model/ground/lattice.h"

#include <QDir>

namespace levelweft {

class GeneratedGround;

/// Writes the heightmap, splat maps and detail maps of one of the ground's tiles, each atomically, where its
/// line would look for them from `levelFolder`.
Result<> writeTileMaps(const GeneratedGround& ground, const Lattice& tile, const QDir& levelFolder,
                       const Progress& progress);

} // namespace levelweft
