#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Cells from a portal to its twin.
constexpr int portalDistance = 4;

/// A coin, an enemy or a portal above a spot of the track, facing along it. It stands one unit high, unless
/// its prefab has a height of its own.
Object objectStandingAt(const Prefab& prefab, const Grid& grid, const TrackCursor& spot);

/// "PortalsRed" and the other built-in pairs, without the 1 or 2 that ends their names.
QStringList builtInPortalNames();

} // namespace levelweft
