#pragma once

#include "ui/canvas/canvas.h"

namespace levelweft {

/// Draws a line through `points`. The segment that leads to each index in `breaks` is dotted. Segments far
/// off screen are skipped. If `isShown` is given, a segment is drawn only if one of its ends passes it.
void paintTrail(QPainter& painter, const Canvas& canvas, const std::vector<Vec3>& points,
                const std::vector<std::size_t>& breaks, QColor color, double width,
                const std::function<bool(Vec3)>& isShown = {});

} // namespace levelweft
