#pragma once

#include "core/sketch/svg/css/style.h"
#include "core/sketch/svg/shapes/figure.h"

namespace levelweft::svg {

/// A `clip-path` of circle(), ellipse(), inset() or polygon(), for an element whose bounding box is `box`.
std::optional<Figure> basicShape(const Style& style, const QRectF& box);

} // namespace levelweft::svg
