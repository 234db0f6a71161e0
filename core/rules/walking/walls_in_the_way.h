#pragma once

#include "core/rules/proof/analysis.h"
#include "core/rules/walking/walking_field.h"

namespace levelweft {

/// Gives a "no route" problem the place of the fewest walls that cut the exit off, and a fix that opens them.
/// False when opening walls would not help.
bool blameWalls(WalkingField& field, const Inspection& inspection, Problem& problem);

} // namespace levelweft
