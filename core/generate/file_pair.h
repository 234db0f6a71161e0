#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// A level's text and its recipe file, as they were read.
struct FilePair {
    ObjectStore objects;
    Recipes recipes;
    /// The `unorderedDigestOf` texts that were saved with earlier runs of the recipes.
    QStringList earlierTexts;
    /// What `sweepingEdits` gave when the two were saved together.
    std::size_t knownEdits = 0;
};

/// How many generated objects are gone, if so many were replaced, and so widely, that the level could be
/// taken for another run of its recipes. Otherwise 0.
std::size_t sweepingEdits(const ObjectStore& objects, const Recipes& recipes, const Assets& assets,
                          const Progress& progress = {});

/// Says so if the level was read from a text that belongs to another run than its recipe file, as after a
/// kill between the two writes of a save, or a checkout of only one of them. Nothing regenerates until it is
/// settled.
std::optional<Error> outOfStep(const Level& level, const Progress& progress = {});

/// These two settle it. In the first, all that the text has otherwise counts as hand edits.
Result<Regenerated> trustingText(const Level& level, const Palette& palette, const Progress& progress = {});
/// The level that the recipe file describes, with the hand edits that it lists and the objects of the
/// project's own prefabs that no recipe makes.
Result<Regenerated> trustingRecipeFile(const Level& level, const Palette& palette,
                                       const Progress& progress = {});

} // namespace levelweft
