#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// For each key, the one that the artist meant by it, which is mostly itself. A color is a stray of a
/// commoner one if it lies within three times `tolerance` of it or, in an image, is a rare blend of it with
/// another.
std::vector<std::size_t> meantKeys(const Sketch& sketch, int tolerance);

} // namespace levelweft
