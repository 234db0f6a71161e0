#pragma once

#include "core/base/progress.h"
#include "core/generate/pattern/windows.h"

namespace levelweft {

/// Whether it can be proved that the windows fill no sheet of `size`. This lists the columns of windows that
/// can stand in the middle of a strip as wide as the sheet, for ever taller strips, until none is left. It
/// gives up when there are very many, as there are for most examples that do tile.
bool isProvedNotToTile(const Windows& windows, QSize size, const Progress& progress);

} // namespace levelweft
