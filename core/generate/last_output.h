#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Runs the recipe, drops what falls in pinned cells, and sets `state.digest`.
Result<std::shared_ptr<const RecipeOutput>> runRecipe(RecipeState& state, const Progress& progress);

/// Whether the level is its recipe's last output, line for line, and has no pins.
bool isUntouchedOutput(const Level& level);

/// What `state` gave when it was run. Null when running it again gives something else, as after a hand edit
/// of the recipe file. Recent outputs are remembered, so this is usually free.
std::shared_ptr<const RecipeOutput> lastOutput(const RecipeState& state, const Progress& progress);

} // namespace levelweft
