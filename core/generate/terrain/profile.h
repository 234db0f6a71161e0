#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

class GeneratedGround;

/// Builds a side view of the extent's first row: columns of Ground from y = 0 up to the surface, and plants.
Result<Objects> profileOf(const GeneratedGround& ground);

/// Moves the pins at the surface of `from`, with their objects, to the surface of `to`. These are objects
/// that stand on it, pits dug in it, the cells of its plants, and whatever is stacked on or under them. The
/// other objects are listed as floating in the state's data, so that a surface that later passes near them
/// does not pick them up.
void carryAlongProfile(const GeneratedGround& from, const GeneratedGround& to, CarriedEdits& edits);

} // namespace levelweft
