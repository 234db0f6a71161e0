#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Finds the pieces of a new run that the designer's edits belong to: the one in the same own cell, or else
/// the nearest of that prefab that was not there before. `edits` and `before`, the last output, have been
/// moved along with the recipe. An edit whose piece is gone gives null.
std::vector<std::optional<PieceEdit>> followPieces(const std::vector<PieceEdit>& edits, const Objects& before,
                                                   const Objects& generated, const RecipeState& state,
                                                   PrefabTable& prefabs);

} // namespace levelweft
