#pragma once

#include "core/sketch/svg/drawing.h"

namespace levelweft::svg {

/// The filled cells, in rows from the bottom, and then the single objects in painting order.
Result<RecipeOutput> objectsOf(const Drawing& drawing, const Legend& legend, const SketchLayout& layout,
                               const Progress& progress);

} // namespace levelweft::svg
