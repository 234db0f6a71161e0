#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// Returns a request for exactly these values. Their preset is not applied again.
RecipeRequest terrainRequest(const Values& values, QJsonObject data = {});

/// Returns the request as a preview for a step of a drag. Erosion and rivers that are not cached are only
/// approximated, which takes a few milliseconds at any size. Show the result, but never keep it.
RecipeRequest draftOf(RecipeRequest request, const Level& level);

} // namespace levelweft
