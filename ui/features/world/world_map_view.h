#pragma once

#include "ui/features/world/map_painter.h"
#include "ui/features/world/world_edits.h"

namespace levelweft {

/// The levels of the folder as pictures on a map, with their exits as arrows. Levels and arrows are dragged.
class WorldMapView : public QWidget {
    Q_OBJECT

public:
    WorldMapView(Shell& shell, LiveWorld& world, LevelCards& cards);

    const MapScene& scene() const { return scene_; }
    const Viewport& view() const { return view_; }
    /// The path of the level that was last pressed, or else of the current level.
    QString chosenPath() const;

    /// Shows every level, and keeps doing so until the view is moved.
    void fit();
    void zoomBy(double factor, QPointF aboutPixel);
    void arrange();
    void addLevel(std::optional<QPointF> place = {});

signals:
    void choiceChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        enum class Kind { Pans, MovesLevel, MovesArrow };

        Kind kind = Kind::Pans;
        /// The index of the dragged tile or exit.
        int number = 0;
        QPoint start;
        QPoint last;
        /// Where the level was.
        QPointF place;
        bool hasMoved = false;
    };

    /// Where a dragged arrow would land.
    struct Drop {
        std::optional<int> tile;
        std::optional<int> doorway;
    };

    void rebuild();
    void choose(QPointF pixel);
    void chooseTile(int tile);
    /// The chosen level lies on top, except while an arrow is dragged from it.
    std::optional<int> topTileAt(QPointF pixel) const;
    Drop dropAt(QPointF pixel) const;
    void finishDrag(const Drag& drag, Qt::KeyboardModifiers modifiers);
    void cancelDrag();
    ExitAt exitAt(int number) const;
    MapMarks marks() const;
    QString tipAt(QPointF pixel) const;

    Shell& shell_;
    LiveWorld& world_;
    LevelCards& cards_;
    WorldEdits edits_;
    MapScene scene_;
    MapPainter painter_;
    Viewport view_;
    bool keepsFitted_ = true;
    QString shownFolder_;
    QString chosenPath_;
    std::optional<ExitAt> chosenExit_;
    std::optional<Drag> drag_;
};

} // namespace levelweft
