#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

/// Replaces what is built in some cells of a level by a new pattern, whose example is those cells and their
/// neighborhood. The parts of the puzzle stay, and so do the walls that keep the two sides of a door apart. A
/// level that could be finished still can; if no seed gives that, nothing is changed.
Result<Regenerated> redoInSameStyle(const Level& level, const QRect& cells, std::uint32_t seed,
                                    const Palette& palette, const Progress& progress = {});

} // namespace levelweft
