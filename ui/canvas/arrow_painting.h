#pragma once

#include <QLineF>
#include <QPainter>

namespace levelweft {

/// An arrow with a dark edge, which reads on any picture. `line` is in pixels. It stops `gap` short of both
/// ends, so that it hides neither.
void paintArrow(QPainter& painter, QLineF line, double gap, const QColor& color, double width);
/// A hairline with a small head, which is many times quicker to draw.
void paintThinArrow(QPainter& painter, const QLineF& line, const QColor& color);

} // namespace levelweft
