#pragma once

#include "core/rules/proof/analysis.h"

namespace levelweft {

// Each of these adds to a "no route" problem what stands in the way, where it is, and a fix, if it finds any.
// `Analysis::scratch` must hold what can be reached with every door open.

/// For a top-down level.
void blameWalls(const Inspection& inspection, Problem& problem);
/// Returns whether it found any.
bool blameWhatStandsOnTheTrack(const Inspection& inspection, Problem& problem);
/// For a track or a platformer.
void blameGap(const Inspection& inspection, QPointF exit, Problem& problem);

} // namespace levelweft
