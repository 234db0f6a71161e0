#pragma once

#include "core/sketch/svg/css/style.h"

#include <QTransform>

namespace levelweft::svg {

/// The element's transform about its `transform-origin`. `box` is its bounding box, where that is known.
QTransform transformOf(const Style& style, const std::optional<QRectF>& box = {});

/// A CSS position such as "left 20%" in `box`; the middle where it does not say.
QPointF positionIn(std::string_view text, const QRectF& box, double fontSize);

/// Empty unless it is four numbers that enclose something.
std::optional<QRectF> parseViewBox(std::string_view text);
/// Fits `viewBox` into `viewport` as a value of `preserveAspectRatio` asks.
QTransform viewBoxTransform(const QRectF& viewBox, const QRectF& viewport, std::string_view aspect);

} // namespace levelweft::svg
