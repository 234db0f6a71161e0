#pragma once

#include "core/model/level.h"
#include "core/model/palette.h"

namespace levelweft {

/// How many pixels of art make a cell: what the level says, or else what the art of most of its objects has.
/// That takes a pass over the objects.
QSize cellPixelsOf(const Level& level, const Palette& palette);

/// The `Viewport::stretch` at which the level's tiles keep their proportions. It is quick unless the project
/// has tiles that are not square and the level does not give its own pixels a cell.
double stretchOf(const Level& level, const Palette& palette);

} // namespace levelweft
