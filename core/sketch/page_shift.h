#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// By how many cells a drawing has moved on its page, now that the page is larger by `growth`, which may be
/// negative. It is the shift under which most of `before` is found in `after`.
Cell pageShift(const Objects& before, const OwnGrid& beforeGrid, const Objects& after,
               const OwnGrid& afterGrid, Cell growth);

} // namespace levelweft
