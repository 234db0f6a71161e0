#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// A level's text and its recipe file, as they were read.
struct FilePair {
    ObjectStore objects;
    Recipes recipes;
    /// The `unorderedDigestOf` of each level text that was saved with an earlier run of the recipes.
    QStringList earlierTexts;
    /// The result of `sweepingEdits` when the two files were last saved together.
    std::size_t knownEdits = 0;
};

/// Counts the generated objects that are missing, but only where so many were replaced, over so wide an area,
/// that the level looks like another run of its recipes. Ordinary hand edits give 0.
std::size_t sweepingEdits(const ObjectStore& objects, const Recipes& recipes, const Assets& assets,
                          const Progress& progress = {});

/// Returns an error if the level's text comes from another run than its recipe file, as after a crash between
/// the two writes of a save, a checkout of only one file, or an edit of a recipe's settings there.
/// Regenerating is refused until `trustingText` or `trustingRecipeFile` has resolved the mismatch.
std::optional<Error> outOfStep(const Level& level, const Progress& progress = {});

/// Resolves a mismatch in favor of the text: every difference from the recipes' output becomes a hand edit.
Result<Regenerated> trustingText(const Level& level, const Palette& palette, const Progress& progress = {});
/// Resolves a mismatch in favor of the recipe file: the level becomes the recipes' output plus the hand edits
/// that the file lists. Objects of project prefabs that no recipe makes are kept.
Result<Regenerated> trustingRecipeFile(const Level& level, const Palette& palette,
                                       const Progress& progress = {});

} // namespace levelweft
