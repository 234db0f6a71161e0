#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// What a level's stack of recipes should become.
struct StackRequest {
    struct Entry {
        RecipeRequest request;
        /// The recipe's index in the level's current stack. Empty for a new recipe.
        std::optional<std::size_t> from;
        /// False for a recipe that the caller did not ask to change. Such a recipe does not reread its files,
        /// and keeps its plan.
        bool isRequested = false;
    };

    /// The wanted recipes, from the bottom up.
    std::vector<Entry> entries;
    /// Level cells to hand back to the recipes, sorted.
    Cells release;

    /// Returns a request that leaves the level's stack as it is.
    static StackRequest of(const Level& level);
};

/// Runs the recipes that the request affects, carries the designer's edits along, and returns the level with
/// the new output.
Result<Regenerated> runStack(const Level& level, const StackRequest& stack, const Palette& palette,
                             const Progress& progress);

} // namespace levelweft
