#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

constexpr const char* patternKind = "pattern";
/// The member of a pattern's data that holds what `exampleJson` made.
constexpr const char* patternExampleKey = "example";

/// The recipe, but for the reading of its example's file, which takes the file formats.
Recipe patternRecipe();

/// `request` with some cells of a level as its example, in place of any file.
Result<RecipeRequest> withExample(RecipeRequest request, const Level& level, const Palette& palette,
                                  const QRect& cells, bool withPuzzle = true);
/// `request` placed and sized to fill some level cells.
RecipeRequest withSite(RecipeRequest request, const QRect& cells);

} // namespace levelweft
