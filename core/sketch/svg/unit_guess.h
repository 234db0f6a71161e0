#pragma once

#include "core/sketch/svg/drawing.h"

namespace levelweft::svg {

/// The units per cell of the drawing's own grid, or else a round number at which typical shapes show and the
/// level is not huge.
double guessedUnits(const Drawing& drawing);

} // namespace levelweft::svg
