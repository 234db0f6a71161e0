#pragma once

#include "core/generate/recipe.h"
#include "core/generate/track/track_plan.h"

namespace levelweft {

/// The prefabs that a track puts on its pieces.
QStringList furnishingNames();

/// Returns the plan's pieces in order, each followed by what stands on it. `furnishings` has the prefabs
/// whose rotation or height differs from the built-in one's.
RecipeOutput trackObjects(const TrackPlan& plan, const RecipeState& state, const Palette& furnishings);

} // namespace levelweft
