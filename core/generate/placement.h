#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// A recipe's place as settings, for its flags and its panel.
Parameters placementParameters(const Recipe& recipe);
Values valuesOf(const Placement& place);
/// `values` may hold others too.
Placement placementOf(const Values& values);

} // namespace levelweft
