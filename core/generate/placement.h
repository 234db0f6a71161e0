#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Describes a recipe's `Placement` as parameters, for its command-line flags and its panel.
Parameters placementParameters(const Recipe& recipe);
Values valuesOf(const Placement& place);
/// Reads the placement from `values`, and ignores any other settings in them.
Placement placementOf(const Values& values);

} // namespace levelweft
