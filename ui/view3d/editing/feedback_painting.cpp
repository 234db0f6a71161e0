#include "ui/view3d/editing/feedback_painting.h"

#include "ui/canvas/feedback_colors.h"

#include <QPainter>
#include <QTransform>

namespace levelweft {

QPolygonF FeedbackPainter::projected(const QPolygonF& points) const {
    const double nearest = scene_.level().grid.cellSize / 10;
    // A line on terrain follows its bumps.
    const int pieces = surface_.isTerrain && points.size() < 8 ? 8 : 1;
    QPolygonF pixels;
    std::optional<Eigen::Vector3d> last;
    for (qsizetype at = 0; at <= (points.size() - 1) * pieces; ++at) {
        const QPointF from = points[at / pieces];
        const QPointF along = points.value(at / pieces + 1, from) - from;
        const Eigen::Vector3d position =
            surface_.positionOf(from + along * static_cast<double>(at % pieces) / pieces, scene_);
        const double depth = camera_.depthOf(position) - nearest;
        if (const double before = last ? camera_.depthOf(*last) - nearest : depth;
            last && (before < 0) != (depth < 0)) {
            pixels += camera_.pixelOf(*last + (position - *last) * before / (before - depth), view_);
        }
        if (depth >= 0) {
            pixels += camera_.pixelOf(position, view_);
        }
        last = position;
    }
    return pixels;
}

void FeedbackPainter::paintFrame(const QPolygonF& pixels, Feedback::Tone tone) {
    QColor wash = colorOf(tone);
    wash.setAlpha(56);
    painter_.setPen(QPen(colorOf(tone), 2));
    painter_.setBrush(wash);
    painter_.drawPolygon(pixels);
}

void FeedbackPainter::paint(const Feedback& feedback) {
    for (const auto& [area, tone] : feedback.frames) {
        if (!area.isEmpty()) {
            paintFrame(projected(QRectF(area.left, area.bottom, area.width(), area.height())), tone);
        }
    }
    for (const auto& [center, radius] : feedback.rings) {
        QPolygonF ring;
        for (int degrees = 0; degrees <= 360; degrees += 6) {
            ring += center + QLineF::fromPolar(radius, degrees).p2();
        }
        ring = projected(ring);
        for (const QPen& pen : ringPens()) {
            painter_.setPen(pen);
            painter_.drawPolyline(ring);
        }
    }
    painter_.setPen(QPen(colorOf(Feedback::Tone::Accent), 2));
    for (const QPolygonF& line : feedback.lines) {
        painter_.drawPolyline(projected(line));
    }
    painter_.setBrush(Qt::white);
    for (const QPointF handle : feedback.handles) {
        for (const QPointF pixel : projected(QPolygonF(1, handle))) {
            painter_.drawEllipse(pixel, Feedback::handleRadius, Feedback::handleRadius);
        }
    }
}

void FeedbackPainter::paintArrow(const TrackCursor& cursor) {
    const Grid& grid = scene_.level().grid;
    const QPolygonF arrow(
        {{0, 1.2}, {0.4, 0.7}, {0.16, 0.7}, {0.16, 0.2}, {-0.16, 0.2}, {-0.16, 0.7}, {-0.4, 0.7}, {0, 1.2}});
    const QTransform place = QTransform::fromTranslate(cursor.position.x, cursor.position.z)
                                 .rotate(-90 * cursor.heading)
                                 .scale(grid.cellSize, grid.cellSize);
    painter_.setPen(QPen(Qt::white, 1.2));
    painter_.setBrush(colorOf(Feedback::Tone::Accent));
    painter_.drawPolygon(projected(place.map(arrow)));
}

void FeedbackPainter::paintGridAround(Cell cell) {
    const Grid& grid = scene_.level().grid;
    const QPointF middle = grid.centerOf(cell);
    for (const double across : {-1.5, -0.5, 0.5, 1.5}) {
        painter_.setPen(QPen(QColor(255, 255, 255, std::abs(across) < 1 ? 120 : 60), 1));
        const QPointF one = QPointF(across, -2.2) * grid.cellSize;
        const QPointF other = QPointF(across, 2.2) * grid.cellSize;
        painter_.drawPolyline(projected(QPolygonF({middle + one, middle + other})));
        painter_.drawPolyline(projected(QPolygonF({middle + one.transposed(), middle + other.transposed()})));
    }
}

} // namespace levelweft
