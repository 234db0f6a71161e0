#pragma once

#include "core/generate/track/track_site.h"

namespace levelweft {

/// Plans a track from the site's beginning, or else from the recipe's corner, through the site's stretches to
/// its exit. The site's kept pieces must be moves of `kit`.
TrackPlan planTrack(const std::vector<Prefab>& kit, const Values& values, TrackSite site);

} // namespace levelweft
