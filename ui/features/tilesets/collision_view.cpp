#include "ui/features/tilesets/collision_view.h"

#include "core/render/level_painter.h"

#include <QJsonObject>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace levelweft {
namespace {

constexpr double collisionViewSide = 192;

QPainterPath collisionPath(const QJsonValue& shape) {
    QPainterPath path;
    const QRectF box(0, 0, shape["width"].toDouble(), shape["height"].toDouble());
    QPolygonF points;
    for (const QJsonValue point : shape[shape["polygon"].isArray() ? "polygon" : "polyline"].toArray()) {
        points += QPointF(point["x"].toDouble(), point["y"].toDouble());
    }
    if (!points.isEmpty()) {
        path.addPolygon(points);
        if (shape["polygon"].isArray()) {
            path.closeSubpath();
        }
    } else if (box.isEmpty()) {
        path.addEllipse(QPointF(), 1, 1);
    } else if (shape["ellipse"].toBool()) {
        path.addEllipse(box);
    } else {
        path.addRect(box);
    }
    return QTransform::fromTranslate(shape["x"].toDouble(), shape["y"].toDouble())
        .rotate(shape["rotation"].toDouble())
        .map(path);
}

} // namespace

CollisionView::CollisionView(QImage tile, QJsonArray shapes)
    : tile_(std::move(tile)), shapes_(std::move(shapes)),
      zoom_(collisionViewSide / std::max({tile_.width(), tile_.height(), 1})) {
    setAccessibleName("Collision");
    setToolTip("Drag to add a rectangle. Right-click a shape to remove it.");
    setCursor(Qt::CrossCursor);
    setFixedSize(tile_.size() * zoom_);
}

QPointF CollisionView::cornerAt(QPointF pixel) const {
    const QPoint corner = (pixel / zoom_).toPoint();
    return QPoint(std::clamp(corner.x(), 0, tile_.width()), std::clamp(corner.y(), 0, tile_.height()));
}

void CollisionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.drawImage(rect(), tile_);
    painter.scale(zoom_, zoom_);
    QColor color(LevelPainter::selectionColor);
    painter.setPen(QPen(color, 2 / zoom_));
    color.setAlpha(80);
    painter.setBrush(color);
    for (const QJsonValue shape : std::as_const(shapes_)) {
        painter.drawPath(collisionPath(shape));
    }
    if (dragged_) {
        painter.drawRect(dragged_->normalized());
    }
}

void CollisionView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        dragged_ = QRectF(cornerAt(event->position()), QSizeF(0, 0));
        return;
    }
    for (qsizetype at = shapes_.size() - 1; at >= 0 && event->button() == Qt::RightButton; --at) {
        if (collisionPath(shapes_.at(at))
                .intersects(QRectF(event->position() / zoom_ - QPointF(0.5, 0.5), QSizeF(1, 1)))) {
            shapes_.removeAt(at);
            update();
            return;
        }
    }
}

void CollisionView::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_) {
        dragged_->setBottomRight(cornerAt(event->position()));
        update();
    }
}

void CollisionView::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (const QRectF box = std::exchange(dragged_, {}).value_or(QRectF()).normalized(); !box.isEmpty()) {
        int lastId = 0;
        for (const QJsonValue shape : std::as_const(shapes_)) {
            lastId = std::max(lastId, shape["id"].toInt());
        }
        shapes_ += QJsonObject{{"id", qint64{lastId} + 1},
                               {"x", box.x()},
                               {"y", box.y()},
                               {"width", box.width()},
                               {"height", box.height()}};
    }
}

} // namespace levelweft
