#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// Replaces the objects in `cells` with a new pattern, whose example is those cells and their neighborhood.
/// Puzzle objects, such as keys and doors, stay, and so do the walls that separate the two sides of a door. A
/// level that was finishable stays so: if none of the seeds tried achieves that, the call fails.
Result<Regenerated> redoInSameStyle(const Level& level, const QRect& cells, std::uint32_t seed,
                                    const Palette& palette, const Progress& progress = {});

} // namespace levelweft
