#pragma once

#include "ui/features/track/piece_art.h"

#include <QWidget>

namespace levelweft {

/// A piece from above on its grid, with an arrow at each end. An arrow is dragged from one cell's edge to
/// another.
class PieceView : public QWidget {
    Q_OBJECT

public:
    PieceView();

    /// Shows a prefab with the ends that it has.
    void showPiece(const Prefab& prefab);
    /// The end whose arrow was last pressed.
    int chosenEnd() const { return chosen_; }
    void chooseEnd(int end);
    QPointF pixelOf(const TrackEnd& end) const { return toPixels().map(drawnPlaceOf(end)); }

signals:
    void endChosen();
    /// An arrow was dragged to another edge. `end` still has its old height.
    void endMoved(int index, const levelweft::TrackEnd& end);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QTransform toPixels() const;
    std::optional<int> arrowAt(QPointF pixel) const;
    TrackEnd edgeNearest(QPointF pixel) const;
    void paintCells(QPainter& painter) const;
    void paintArrow(QPainter& painter, int index) const;

    Prefab prefab_;
    PieceArt art_;
    /// The visible area, and the middle of one cell, in the coordinates of `PieceArt::box`.
    QRectF window_;
    QPointF cellMiddle_;
    int chosen_ = 1;
    /// Where the arrow that is being dragged was.
    std::optional<TrackEnd> dragged_;
};

} // namespace levelweft
