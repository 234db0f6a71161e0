#pragma once

#include "core/generate/maze/maze_rerolls.h"

namespace levelweft {

/// The tiles of the walls that the maze's algorithm opens on its lowest storey, in the order in which it
/// carves them.
Cells carvingOrder(const RecipeState& state);

/// `request` placed and sized to fill the level cells between two corners.
Result<RecipeRequest> filling(RecipeRequest request, Cell low, Cell high);

/// `request` shaped like `cells`, which must be sorted and not empty, with its height fitted to that shape.
RecipeRequest withShape(RecipeRequest request, const Cells& cells);

} // namespace levelweft
