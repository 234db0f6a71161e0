#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Two pieces that take up one cell, with no room to pass under the upper.
struct TrackCollision {
    Cell cell;
    /// The later line first.
    ObjectId piece = 0;
    ObjectId other = 0;
};

/// One for each such cell, in the order of cells. Plain tiles count only on a track, and two of them only if
/// they are of one prefab, since a floor is often built up in layers.
std::vector<TrackCollision> collisionsIn(const Level& level, const Palette& palette, bool isTrack);

} // namespace levelweft
