#pragma once

#include "core/generate/recipe.h"
#include "core/generate/track/track_plan.h"

namespace levelweft {

/// The prefabs that a track puts on its pieces.
QStringList furnishingNames();

/// The plan's pieces in its order, each followed by what stands on it. `furnishings` holds those prefabs that
/// do not stand as the built-in ones do.
RecipeOutput trackObjects(const TrackPlan& plan, const RecipeState& state, const Palette& furnishings);

} // namespace levelweft
