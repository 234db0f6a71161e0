#pragma once

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QWidget>

#include <optional>

namespace levelweft {

/// A tile, enlarged, with its collision shapes. A drag adds a rectangle, clicks add the corners of a polygon,
/// and a right click removes a shape.
class CollisionView : public QWidget {
public:
    CollisionView(QImage tile, QJsonArray shapes);

    /// The shapes, in the format of `TileTraits::collision`.
    const QJsonArray& shapes() const { return shapes_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The nearest corner of the tile's pixels.
    QPointF cornerAt(QPointF pixel) const;
    /// A click on the first or the last corner again closes the polygon.
    void addCorner(QPointF corner);
    void add(QJsonObject shape);

    QImage tile_;
    QJsonArray shapes_;
    double zoom_;
    std::optional<QRectF> dragged_;
    /// The corners of a polygon that is being drawn.
    QPolygonF corners_;
};

} // namespace levelweft
