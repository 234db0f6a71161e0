#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// A request for exactly these values: their preset counts as applied already.
RecipeRequest terrainRequest(const Values& values, QJsonObject data = {});

} // namespace levelweft
