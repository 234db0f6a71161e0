#pragma once

#include "core/model/level.h"
#include "core/render/viewport.h"

#include <QWidget>

namespace levelweft {

/// Shows a small level as some rules would dress it.
class DressingPreview : public QWidget {
public:
    DressingPreview();

    /// Shows `window` of the level, or all of it if that is empty. The level must be small.
    void showDressed(Level plain, const Palette& project, const Area& window = {});
    /// Shows the level in 3D from a slant, instead of flat as on the canvas.
    void setSlanted(bool isSlanted) { isSlanted_ = isSlanted; }
    /// Frames these areas, until the next level is shown.
    void mark(std::vector<Area> areas);

    /// The level as shown. It is dressed unless there is a `problem`.
    const Level& level() const { return level_; }
    const QString& problem() const { return problem_; }
    QPoint pixelOf(QPointF point) const { return view().toPixels(point).toPoint(); }

    /// Called with the clicked point of the level, unless the view is slanted.
    std::function<void(QPointF)> clicked;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Viewport view() const;
    QImage flatPicture() const;
    QImage slantedPicture() const;

    Level level_;
    Palette project_;
    Area window_;
    QString problem_;
    std::vector<Area> marks_;
    bool isSlanted_ = false;
    /// Null until it is next painted.
    QImage picture_;
};

/// The cells of a shape that has every kind of edge and corner, which the designer may change by clicks.
class SampleShape {
public:
    SampleShape();

    void toggle(QPointF point);
    Level levelOf(Name prefab) const;
    static Area window();

private:
    Cells cells_;
};

} // namespace levelweft
