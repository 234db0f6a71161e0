#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/palette.h"

#include <QImage>

namespace levelweft {

/// Only the level's tiles, sprites and image layers, pixel for pixel and on transparency. It covers the
/// level's size, or else its bounds. A picture that would be too large to hold is refused.
Result<QImage> renderNative(const Level& level, const Palette& project);

} // namespace levelweft
