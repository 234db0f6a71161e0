#pragma once

#include "core/base/parameter.h"
#include "core/model/dressing/level_dressing.h"

namespace levelweft {

/// A level's dressing as flags and panel rows: seed, tile-size, at, and the lists `on` and `off`.
const Parameters& dressingParameters();

/// `level` with the settings in `values` applied. Call `dressed` afterwards to update the art.
Result<Level> withDressingSettings(Level level, const Values& values, const Palette& palette);

} // namespace levelweft
