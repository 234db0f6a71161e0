#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

constexpr const char* patternKind = "pattern";
/// The member of a pattern's data that holds what `exampleJson` made.
constexpr const char* patternExampleKey = "example";

/// Returns the pattern recipe without the step that reads the example's file. That step needs the file
/// formats, so a higher layer adds it and registers the recipe.
Recipe patternRecipe();

/// Returns `request` with some cells of a level as its example, in place of any file.
Result<RecipeRequest> withExample(RecipeRequest request, const Level& level, const Palette& palette,
                                  const QRect& cells, bool withPuzzle = true);
/// Returns `request` placed and sized to fill some level cells.
RecipeRequest withSite(RecipeRequest request, const QRect& cells);

} // namespace levelweft
