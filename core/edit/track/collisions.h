#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Two pieces that take up one cell, with no room to pass under the upper.
struct TrackCollision {
    Cell cell;
    /// `piece` is the later of the two in the file.
    ObjectId piece = 0;
    ObjectId other = 0;
};

/// One collision for each cell that has any, in the order of cells. Plain tiles count only if `isTrack`, and
/// two tiles collide only if they are of the same prefab, since a floor is often built up in layers.
std::vector<TrackCollision> collisionsIn(const Level& level, const Palette& palette, bool isTrack);

} // namespace levelweft
