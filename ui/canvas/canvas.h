#pragma once

#include "core/render/level_painter.h"
#include "ui/canvas/canvas_kit.h"
#include "ui/canvas/tile_cache.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace levelweft {

/// The current level seen on its working plane. It pans, zooms, and turns the mouse into the tool's gestures.
/// There may be several, each with its own view of each level.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(CanvasKit& kit, PaintStyle style = PaintStyle::Art, QWidget* parent = nullptr);
    ~Canvas() override;

    Workspace& workspace() const { return kit_.workspace(); }
    /// Requires a current level. Tools and overlays are only called when there is one.
    Session& session() const { return *workspace().current(); }
    const Grid& grid() const { return session().level().grid; }
    PaintStyle paintStyle() const { return style_; }

    /// Maps world units to the widget's logical pixels.
    const Viewport& view() const { return view_; }
    Area visibleArea() const { return view_.toWorld(QRectF(rect())); }
    /// Sets the origin and zoom. `view.stretch` is ignored, since the level decides it.
    void setView(const Viewport& view);
    void centerOn(QPointF point, double pixelsPerUnit);
    void zoomBy(double factor, QPointF aboutPixel);
    /// Shows the whole level, and keeps doing so through resizes until the view is moved.
    void fit();
    void fit(const Area& area);
    /// Pans just enough to bring `point` well inside.
    void reveal(QPointF point);

    /// Where the mouse is, while it is over the canvas.
    const std::optional<Pointer>& pointer() const { return pointer_; }
    /// Moves the pointer to the middle of the view, where Enter clicks, for keyboard use.
    void pointAtMiddle();
    void cancelGesture();
    /// Whether every visible tile is up to date.
    bool isFullyDrawn() const { return tiles_.isComplete(); }

signals:
    void viewChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void switchLevel();
    void restyle();
    void watchImageLayers();
    /// Gives the cells the aspect ratio of the level's tiles. It reads the committed level, so the view never
    /// changes in the middle of an edit.
    void followCellShape();
    /// Redraws the visible animated tiles whose frame has changed.
    void animate();
    void invalidate(const ObjectStore& objects, const ObjectIds& ids);
    void paintLevel(QPainter& painter);
    void paintFeedback(QPainter& painter, const Feedback& feedback);
    void paintGhosts(QPainter& painter, const Objects& objects);
    ToolContext toolContext() const;
    Pointer track(QPointF pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button = Qt::NoButton);
    Viewport deviceView() const;

    CanvasKit& kit_;
    PaintStyle style_;
    LevelPainter painter_;
    /// Unlike `painter_`, this also draws the prefabs that dressing art hides.
    LevelPainter ghostPainter_;
    std::shared_ptr<LevelPainter> backgroundPainter_;
    TileCache tiles_;
    FileWatch imageWatch_{[this] { restyle(); }};
    QTimer animation_;
    QElapsedTimer clock_;
    qint64 shownTime_ = 0;
    Viewport view_;
    bool keepsFitted_ = false;
    const Session* shown_ = nullptr;
    /// The center and zoom of each open level other than the current one.
    std::map<const Session*, std::pair<QPointF, double>> savedViews_;
    std::optional<Pointer> pointer_;
    ToolDriver driver_;
    std::optional<QPointF> panFrom_;
    bool spaceHeld_ = false;
};

} // namespace levelweft
