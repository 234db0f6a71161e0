#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

class GeneratedGround;

/// The extent's first row seen from the side: columns of Ground from y = 0 up to the surface, and plants.
Result<Objects> profileOf(const GeneratedGround& ground);

/// Moves the pins at the surface of `from`, with their objects, to the surface of `to`. Those are what stands
/// on it, pits in it, the places of its plants, and whatever is stacked on or under these. What stays behind
/// is noted in the state's data, so that a surface that comes near it later does not take it along.
void carryAlongProfile(const GeneratedGround& from, const GeneratedGround& to, CarriedEdits& edits);

} // namespace levelweft
