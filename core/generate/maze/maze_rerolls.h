#pragma once

#include "core/base/random.h"
#include "core/generate/maze/maze_settings.h"
#include "core/generate/regenerate.h"

namespace levelweft {

/// `request` with the walls between two corner cells of the level carved anew, and nothing else changed.
RecipeRequest withRegionRerolled(RecipeRequest request, Cell low, Cell high);

/// Gives a new reroll the hand edits that the maze's plan does not know, so that it works round them for
/// good.
void noteRerolledEdits(RecipeState& state);

/// `randomFor(n)` gives the sequence of the nth.
void applyRerolls(Tiles& tiles, const RecipeState& state, const std::function<Random(int)>& randomFor);

} // namespace levelweft
