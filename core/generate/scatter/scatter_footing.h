#pragma once

#include "core/generate/recipe.h"
#include "core/generate/scatter/scatter_spots.h"

namespace levelweft {

/// The height given to a spot that nothing may be put on.
constexpr float noFooting = -1e30F;

/// The height that each spot's object stands at: on a floor, else on the ground, else at 0. Spots in water,
/// on a road, on a steep slope or in another object's way have `noFooting`.
std::vector<float> footingsOf(const std::vector<ScatterSpot>& spots, const RecipeState& state,
                              const Surroundings& surroundings);

} // namespace levelweft
