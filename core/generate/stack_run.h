#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// What a level's stack of recipes should become.
struct StackOrder {
    struct Entry {
        RecipeRequest request;
        /// Its place in the level's stack. Empty for a new one.
        std::optional<std::size_t> from;
        /// False for one that only follows the others: it reads no file again, and keeps its plan.
        bool isRequested = false;
    };

    /// From the bottom up.
    std::vector<Entry> entries;
    /// Level cells to hand back to the recipes, sorted.
    Cells release;

    /// The stack as it is.
    static StackOrder of(const Level& level);
};

/// Runs the recipes that the order reaches, carries the designer's edits along, and puts the result in the
/// level.
Result<Regenerated> runStack(const Level& level, const StackOrder& order, const Palette& palette,
                             const Progress& progress);

} // namespace levelweft
