#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Reattaches each edit to a piece of the new output `generated`: the one in the same own cell, or else the
/// nearest one of that prefab that was not there before. `edits` and the last output `before` must already
/// have been moved along with the recipe. The result has an entry for each edit, which is empty if its piece
/// is gone.
std::vector<std::optional<PieceEdit>> followPieces(const std::vector<PieceEdit>& edits, const Objects& before,
                                                   const Objects& generated, const RecipeState& state,
                                                   PrefabTable& prefabs);

} // namespace levelweft
