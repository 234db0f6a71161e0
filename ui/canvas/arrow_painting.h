#pragma once

#include <QLineF>
#include <QPainter>

namespace levelweft {

/// Draws an arrow with a dark edge, which shows on any background. `line` is in pixels. The arrow stops `gap`
/// short of both ends, so that it hides neither.
void paintArrow(QPainter& painter, QLineF line, double gap, const QColor& color, double width);
/// A hairline with a small head, which is many times quicker to draw.
void paintThinArrow(QPainter& painter, const QLineF& line, const QColor& color);

} // namespace levelweft
