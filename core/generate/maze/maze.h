#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// The tiles of the walls that the maze's algorithm opens, in the order in which it carves them.
Cells carvingOrder(const RecipeState& state);

/// `request` with the walls between two corner cells of the level carved anew, and nothing else changed.
RecipeRequest withRegionRerolled(RecipeRequest request, Cell low, Cell high);

/// `request` shaped like `cells`, which must be sorted and not empty, with its height fitted to that shape.
RecipeRequest withShape(RecipeRequest request, const Cells& cells);

} // namespace levelweft
