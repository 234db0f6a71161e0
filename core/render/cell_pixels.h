#pragma once

#include "core/model/level.h"
#include "core/model/palette/palette.h"

namespace levelweft {

/// The size of a cell in pixels of art: the level's own setting, or else that of most of its tiles and
/// sprites, which takes a pass over the objects.
QSize cellPixelsOf(const Level& level, const Palette& palette);

/// The `Viewport::stretch` at which the level's tiles keep their proportions. It is quick unless the project
/// has tiles that are not square and the level does not give its own pixels a cell.
double stretchOf(const Level& level, const Palette& palette);

} // namespace levelweft
