#pragma once

#include "core/base/random.h"
#include "core/generate/maze/maze_settings.h"
#include "core/generate/regenerate.h"

namespace levelweft {

/// Returns `request` with a reroll added: the walls between two corner cells of the level are carved anew,
/// and nothing else changes.
RecipeRequest withRegionRerolled(RecipeRequest request, Cell low, Cell high);

/// Moves a newly requested reroll into the list in `state.data`. It is stored with the hand edits that the
/// maze's kept plan lacks, so that it works around the same edits in every later run.
void noteRerolledEdits(RecipeState& state);

/// Applies the stored rerolls in order. `randomFor(n)` gives the random sequence of the nth.
void applyRerolls(Tiles& tiles, const RecipeState& state, const std::function<Random(int)>& randomFor);

} // namespace levelweft
