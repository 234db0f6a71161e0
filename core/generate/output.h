#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

using Output = std::shared_ptr<const RecipeOutput>;

/// Lets a new run complete its state from what was generated, before the designer's edits are applied to
/// that.
using OutputReview = std::function<void(const Objects& generated)>;

/// Runs one recipe, drops what is pinned, applies the piece edits, and sets `state.digest`.
Result<Output> runRecipe(RecipeState& state, const Assets& assets, const Progress& progress,
                         const OutputReview& review = {});

/// What `state` gave when it was run. Null when running it again gives something else, as after a hand edit
/// of the recipe file. A level remembers its recent outputs, so this is usually free.
Output lastOutput(const RecipeState& state, const Assets& assets, const Progress& progress);

/// Changes a recipe in a way that the level's objects show already. One that cannot be reproduced is left
/// alone.
void amendRecipe(std::shared_ptr<const RecipeState>& recipe, const Assets& assets,
                 const std::function<void(RecipeState&)>& change);

/// Whether the level is the last output of its one recipe, line for line, and has no hand edits.
bool isUntouchedOutput(const Level& level);

/// The state's pins in its own cells.
Pins ownPins(const Pins& pins, const OwnGrid& grid);

/// The outputs of a level's recipes as they lie over each other.
struct StackOutput {
    /// Each recipe's in turn, without what a later one covers.
    std::shared_ptr<const Objects> objects;
    /// Where each recipe's objects end.
    std::vector<std::size_t> ends;
    /// False when one of them could not be reproduced, and so stands here as empty.
    bool isReproduced = true;

    std::size_t recipeOf(std::size_t index) const {
        return std::ranges::upper_bound(ends, index) - ends.begin();
    }
};

/// `outputs` has one entry for each recipe, which may be null.
StackOutput stacked(const Recipes& recipes, const std::vector<Output>& outputs);
StackOutput lastOutputs(const Recipes& recipes, const Assets& assets, const Progress& progress);

} // namespace levelweft
