#pragma once

#include <QImage>
#include <QJsonArray>
#include <QWidget>

#include <optional>

namespace levelweft {

/// A tile, enlarged, with its collision shapes. A drag adds a rectangle, and a right click removes a shape.
class CollisionView : public QWidget {
public:
    CollisionView(QImage tile, QJsonArray shapes);

    /// As `TileTraits::collision` has them.
    const QJsonArray& shapes() const { return shapes_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The nearest corner of the tile's pixels.
    QPointF cornerAt(QPointF pixel) const;

    QImage tile_;
    QJsonArray shapes_;
    double zoom_;
    std::optional<QRectF> dragged_;
};

} // namespace levelweft
