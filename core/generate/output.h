#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

using Output = std::shared_ptr<const RecipeOutput>;

/// Called with a recipe's raw output before pins and piece edits are applied, so that the caller can still
/// complete the state.
using OutputReview = std::function<void(const Objects& generated)>;

/// Runs one recipe, drops what is pinned, applies the piece edits, and sets `state.digest`.
Result<Output> runRecipe(RecipeState& state, const Assets& assets, const Progress& progress,
                         const OutputReview& review = {});

/// Returns the output of the run that `state` describes, or null if running it again gives something else, as
/// after a hand edit of the recipe file. A level caches its recent outputs, so this is usually free.
Output lastOutput(const RecipeState& state, const Assets& assets, const Progress& progress);

/// Applies `change` to a recipe and updates its digest, for a change that the caller has already made to the
/// level's objects. Does nothing if the recipe's last output cannot be reproduced.
void amendRecipe(std::shared_ptr<const RecipeState>& recipe, const Assets& assets,
                 const std::function<void(RecipeState&)>& change);

/// Whether the level is the last output of its one recipe, line for line, and has no hand edits.
bool isUntouchedOutput(const Level& level);

/// Returns `pins` in the recipe's own cells. Only those of a version 1 recipe file need converting.
Pins ownPins(const Pins& pins, const OwnGrid& grid);

/// The combined output of a level's recipes.
struct StackOutput {
    /// The objects of each recipe from the bottom up, without those that a later recipe covers.
    std::shared_ptr<const Objects> objects;
    /// For each recipe, the index in `objects` just past its last object.
    std::vector<std::size_t> ends;
    /// False if some recipe's output could not be reproduced. That recipe has no objects here.
    bool isReproduced = true;

    std::size_t recipeOf(std::size_t index) const {
        return std::ranges::upper_bound(ends, index) - ends.begin();
    }
};

/// Combines the recipes' outputs. `outputs` has one entry for each recipe, which may be null.
StackOutput stacked(const Recipes& recipes, const std::vector<Output>& outputs);
StackOutput lastOutputs(const Recipes& recipes, const Assets& assets, const Progress& progress);

} // namespace levelweft
