#include "ui/features/tilesets/collision_view.h"

#include "core/render/level_painter.h"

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
    setToolTip("Drag to add a rectangle. For a slope or another polygon, click its corners and then the "
               "first again. Right-click a shape to remove it.");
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
    painter.drawPolyline(corners_);
    for (const QPointF corner : std::as_const(corners_)) {
        painter.drawEllipse(corner, 4 / zoom_, 4 / zoom_);
    }
}

void CollisionView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        dragged_ = QRectF(cornerAt(event->position()), QSizeF(0, 0));
        return;
    }
    if (!std::exchange(corners_, {}).isEmpty()) {
        update();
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
    if (!dragged_) {
        return;
    }
    const QRectF box = dragged_->normalized();
    dragged_.reset();
    if (box.isNull() || !corners_.isEmpty()) {
        addCorner(cornerAt(event->position()));
    } else if (!box.isEmpty()) {
        add({{"x", box.x()}, {"y", box.y()}, {"width", box.width()}, {"height", box.height()}});
    }
}

void CollisionView::addCorner(QPointF corner) {
    if (corners_.isEmpty() || (corner != corners_.first() && corner != corners_.last())) {
        corners_ += corner;
    } else if (corners_.size() >= 3) {
        const QPointF first = corners_.first();
        QJsonArray points;
        for (const QPointF point : std::exchange(corners_, {}).translated(-first)) {
            points += QJsonObject{{"x", point.x()}, {"y", point.y()}};
        }
        add({{"x", first.x()}, {"y", first.y()}, {"polygon", points}});
    }
}

void CollisionView::add(QJsonObject shape) {
    int lastId = 0;
    for (const QJsonValue other : std::as_const(shapes_)) {
        lastId = std::max(lastId, other["id"].toInt());
    }
    shape["id"] = qint64{lastId} + 1;
    shapes_ += shape;
}

} // namespace levelweft
