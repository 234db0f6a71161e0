#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// A request for exactly these values: their preset counts as applied already.
RecipeRequest terrainRequest(const Values& values, QJsonObject data = {});

/// The same request as a step of a drag: erosion and rivers that are not known yet are only sketched in,
/// which takes a few milliseconds at any size. Its result is for showing, and never for keeping.
RecipeRequest draftOf(RecipeRequest request, const Level& level);

} // namespace levelweft
