#pragma once

#include "ui/canvas/canvas.h"

namespace levelweft {

/// Draws a line through `points`, with a dotted hop to each point that `breaks` lists. However long it is,
/// only what can be seen is drawn and, with `isShown`, only what leads to or from such a point.
void paintTrail(QPainter& painter, const Canvas& canvas, const std::vector<Vec3>& points,
                const std::vector<std::size_t>& breaks, QColor color, double width,
                const std::function<bool(Vec3)>& isShown = {});

} // namespace levelweft
