#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/palette/palette.h"

#include <QImage>

namespace levelweft {

/// Renders only the level's tiles, sprites and image layers, pixel for pixel, on a transparent background.
/// The picture covers the level's size, or else its bounds. Fails if the picture would be too large.
Result<QImage> renderNative(const Level& level, const Palette& project);

} // namespace levelweft
