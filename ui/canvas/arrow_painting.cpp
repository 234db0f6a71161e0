#include "ui/canvas/arrow_painting.h"

#include <algorithm>

namespace levelweft {
namespace {

void drawWithHead(QPainter& painter, const QLineF& line, double head) {
    const auto barb = [&](double turn) {
        return line.p2() + QLineF::fromPolar(head, line.angle() + turn).p2();
    };
    painter.drawLine(line);
    painter.drawPolyline(QPolygonF({barb(155), line.p2(), barb(-155)}));
}

} // namespace

void paintArrow(QPainter& painter, QLineF line, double gap, const QColor& color, double width) {
    if (line.isNull()) {
        return;
    }
    gap = std::min(gap, line.length() / 4);
    line = {line.pointAt(gap / line.length()), line.pointAt(1 - gap / line.length())};
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 150), width + 2), QPen(color, width)}) {
        painter.setPen(pen);
        drawWithHead(painter, line, 10);
    }
}

void paintThinArrow(QPainter& painter, const QLineF& line, const QColor& color) {
    painter.setPen(QPen(color, 0));
    drawWithHead(painter, line, 5);
}

} // namespace levelweft
