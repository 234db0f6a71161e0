#include "ui/canvas/trail_painting.h"

#include <QPainter>

namespace levelweft {
namespace {

/// More lines than this are drawn thin and unsmoothed, which is many times quicker.
constexpr qsizetype mostSmoothLines = 1200;

bool runsStraightOn(const QLineF& line, QPointF next) {
    const QPointF step = next - line.p2();
    return std::abs(line.dx() * step.y() - line.dy() * step.x()) < 0.01 &&
           line.dx() * step.x() + line.dy() * step.y() > 0;
}

} // namespace

void paintTrail(QPainter& painter, const Canvas& canvas, const std::vector<Vec3>& points,
                const std::vector<std::size_t>& breaks, QColor color, double width,
                const std::function<bool(Vec3)>& isShown) {
    const Grid& grid = canvas.grid();
    const QRectF screen = QRectF(canvas.rect()).adjusted(-500, -500, 500, 500);
    const double shortest = grid.cellSize * canvas.view().pixelsPerUnit < 4 ? 5 : 1;
    QList<QLineF> lines;
    QList<QLineF> hops;
    auto nextBreak = breaks.begin();
    QPointF from;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const QPointF to = canvas.view().toPixels(grid.pointOf(points[at]));
        const bool hopped = nextBreak != breaks.end() && *nextBreak == at;
        nextBreak += hopped ? 1 : 0;
        if (at > 0 && !hopped && (to - from).manhattanLength() < shortest && at + 1 < points.size()) {
            continue;
        }
        if (at > 0 && screen.contains(from) && screen.contains(to) &&
            (!isShown || isShown(points[at - 1]) || isShown(points[at]))) {
            if (!hopped && !lines.isEmpty() && lines.last().p2() == from &&
                runsStraightOn(lines.last(), to)) {
                lines.last().setP2(to);
            } else {
                (hopped ? hops : lines).emplace_back(from, to);
            }
        }
        from = to;
    }
    const bool isSmooth = lines.size() <= mostSmoothLines;
    painter.setRenderHint(QPainter::Antialiasing, isSmooth);
    painter.setPen(QPen(color, isSmooth ? width : 0, Qt::SolidLine, Qt::SquareCap));
    painter.drawLines(lines);
    painter.setPen(QPen(color, isSmooth ? width / 2 : 0, Qt::DotLine));
    painter.drawLines(hops);
}

} // namespace levelweft
