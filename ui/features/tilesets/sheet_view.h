#pragma once

#include "core/model/art/tileset.h"

#include <QWidget>

#include <functional>

namespace levelweft {

/// A tileset as its sheet is drawn, or a collection in rows. Drag across it to choose a block of tiles.
class SheetView : public QWidget {
public:
    /// `chosen` is called when the designer has chosen a block.
    explicit SheetView(std::function<void()> chosen = {});

    /// The chosen block is kept if the tileset has the same name as the last.
    void showTileset(const Tileset& tileset);
    double zoom() const { return zoom_; }
    void setZoom(double zoom);
    /// The largest zoom at which the sheet fits `width`; a whole number if it enlarges.
    double zoomToFit(int width) const;

    /// The chosen block, in columns and rows.
    QRect block() const { return block_; }
    void clearBlock();
    /// The id of the tile at a column and row; -1 where there is none.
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
    /// The tileset itself, or for a collection an imaginary sheet that its tiles are laid out on.
    Tileset layout_;
    /// A collection's tile ids, in the order shown. Empty for a sheet.
    QList<int> ids_;
    double zoom_ = 1;
    QPoint anchor_;
    QPoint cursor_;
    QRect block_;
};

} // namespace levelweft
