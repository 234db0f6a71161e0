#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Estimates by how many cells a drawing has moved on its page, after the page grew by `growth`, which may be
/// negative. The result is the shift that matches the most objects of `before` with objects of `after`.
Cell pageShift(const Objects& before, const OwnGrid& beforeGrid, const Objects& after,
               const OwnGrid& afterGrid, Cell growth);

} // namespace levelweft
