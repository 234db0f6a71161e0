#pragma once

#include "core/model/tileset.h"

#include <QWidget>

#include <functional>

namespace levelweft {

/// A tileset as its sheet is drawn, or a collection in rows. Drag across it to choose a block of tiles.
class SheetView : public QWidget {
public:
    /// `chosen` is called when the designer has chosen a block.
    explicit SheetView(std::function<void()> chosen = {});

    /// The choice stays if it is the same tileset.
    void showTileset(const Tileset& tileset);
    double zoom() const { return zoom_; }
    void setZoom(double zoom);
    /// The largest zoom at which it fits `width`; a whole number if it enlarges.
    double zoomToFit(int width) const;

    /// In columns and rows.
    QRect block() const { return block_; }
    void clearBlock();
    /// -1 where there is no tile.
    int tileAt(QPoint place) const;
    /// The tiles of the block, row by row.
    QList<int> chosenTiles() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QRectF boxOf(QPoint place) const;
    /// The nearest column and row.
    QPoint placeAt(QPointF pixel) const;
    void extendBlock(QPoint place);

    std::function<void()> chosen_;
    Tileset tileset_;
    /// The sheet, or the one that a collection's tiles are laid out on.
    Tileset layout_;
    /// Of a collection.
    QList<int> ids_;
    double zoom_ = 1;
    QPoint anchor_;
    QPoint cursor_;
    QRect block_;
};

} // namespace levelweft
