#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// For each key, the key that the artist meant by it, which is usually the key itself. A color is a stray of
/// a commoner one if it lies within three times `tolerance` of it or, in an image, is a rare blend of it with
/// another color.
std::vector<std::size_t> meantKeys(const Sketch& sketch, int tolerance);

/// For each key, the commoner color that it lies within `tolerance` of, or else the key itself. Only the
/// colors that are flagged in `takesPart` are merged.
std::vector<std::size_t> nearKeys(const Sketch& sketch, int tolerance, const std::vector<bool>& takesPart);

} // namespace levelweft
