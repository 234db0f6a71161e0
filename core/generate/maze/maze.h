#pragma once

#include "core/generate/maze/maze_rerolls.h"

namespace levelweft {

/// Returns the wall tiles that the maze's algorithm opens on its lowest storey, in the order in which it
/// carves them.
Cells carvingOrder(const RecipeState& state);

/// Returns `request` placed and sized to fill the level cells between two corners.
Result<RecipeRequest> withRegionFilled(RecipeRequest request, Cell low, Cell high);

/// Returns `request` with the shape of `cells`, and with its height fitted to that shape. `cells` must be
/// sorted and not empty.
RecipeRequest withShape(RecipeRequest request, const Cells& cells);

} // namespace levelweft
