#include "core/render/clear_image.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/feedback_colors.h"

#include <QPainter>

// How the canvas draws what a tool shows.

namespace levelweft {
namespace {

constexpr double ghostOpacity = 0.6;

} // namespace

void Canvas::paintFeedback(QPainter& painter, const Feedback& feedback) {
    paintGhosts(painter, feedback.ghosts);
    for (const auto& [area, tone] : feedback.frames) {
        QColor wash = colorOf(tone);
        wash.setAlpha(36);
        painter.setPen(QPen(colorOf(tone), 1));
        painter.setBrush(wash);
        painter.drawRect(view_.toPixels(area) & QRectF(rect()).adjusted(-2, -2, 2, 2));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const auto& [center, radius] : feedback.rings) {
        for (const QPen& pen : ringPens()) {
            painter.setPen(pen);
            painter.drawEllipse(view_.toPixels(center), radius * view_.pixelsPerUnit,
                                radius * view_.pixelsPerUnit * view_.stretch);
        }
    }
    painter.setPen(QPen(QColor(colors::accent), 1.5));
    for (const QPolygonF& line : feedback.lines) {
        painter.drawPolyline(view_.transform().map(line));
    }
    painter.setBrush(Qt::white);
    for (const QPointF handle : feedback.handles) {
        if (visibleArea().contains(handle)) {
            painter.drawEllipse(view_.toPixels(handle), Feedback::handleRadius, Feedback::handleRadius);
        }
    }
}

void Canvas::paintGhosts(QPainter& painter, const Objects& objects) {
    Level ghost{.grid = grid()};
    ghost.objects.append(objects);
    const Viewport device = deviceView();
    setStage(ghost, {.cellPixels = stageOf(session().level()).cellPixels});
    Area area;
    for (const Object& object : objects) {
        area = area.united(ghostPainter_.areaOf(ghost.grid, object));
    }
    const QRect pixels =
        (device.toPixels(area) & QRectF(QPointF(), size() * devicePixelRatio())).toAlignedRect();
    if (area.isEmpty() || pixels.isEmpty()) {
        return;
    }
    QImage image = clearImage(pixels.size());
    ghostPainter_.paint(image, device.withOrigin(device.origin - pixels.topLeft()), ghost,
                        ghost.objects.ids());
    image.setDevicePixelRatio(devicePixelRatio());
    painter.setOpacity(ghostOpacity);
    painter.drawImage(QPointF(pixels.topLeft()) / devicePixelRatio(), image);
    painter.setOpacity(1);
}

} // namespace levelweft
