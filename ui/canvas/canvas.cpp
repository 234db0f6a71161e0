#include "ui/canvas/canvas.h"

#include "core/model/dressing/shown_palette.h"
#include "core/render/cell_pixels.h"
#include "core/render/level_picture.h"
#include "core/render/storey_painting.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QWheelEvent>

#include <cmath>

namespace levelweft {
namespace {

/// Drawing time per frame, which leaves room in a 60 Hz frame for everything else.
constexpr int frameBudgetMilliseconds = 3;
/// More objects than this are drawn on another thread.
constexpr std::size_t mostObjectsInAFrame = 100'000;
/// With more objects in view than this, animations stand still.
constexpr std::size_t mostAnimatedObjects = 20'000;
constexpr int animationTickMilliseconds = 33;
constexpr double largestCellPixels = 400;
constexpr double fittedCellPixels = 56;
constexpr double emptyLevelCellPixels = 36;

/// The world area that a picture covers, with a margin of two pixels.
Area paddedWorldArea(const Viewport& view, QSize size) {
    return view.toWorld(QRectF({}, size).adjusted(-2, -2, 2, 2));
}

void drawTile(QImage& image, const Viewport& view, LevelPainter& painter, const Level& level,
              const SpatialIndex& index, const Selection& selection, const StoreyCut& storey,
              const QString& path) {
    paintBackdrops(image, view, level, path);
    // Reading every object in order is quicker than reading a large share of them out of order.
    const Area reach = paddedWorldArea(view, image.size());
    const bool coversMuchOfLevel =
        index.countNear(reach) > std::max(level.objects.count() / 4, mostObjectsInAFrame);
    paintStorey(painter, image, view, level,
                coversMuchOfLevel ? level.objects.ids() : painter.candidates(level, index, reach), selection,
                storey);
}

/// In the map style, colors identify the plain objects, so the dressing is left out.
LevelPainter painterFor(const Document& document, PaintStyle style) {
    if (style == PaintStyle::Art) {
        return {document.shownPalette(), document.layerList(), document.layers(), style};
    }
    return {document.palette(), document.layerList(),
            withArtShown(document.layers(), document.level(), false), style};
}

} // namespace

Canvas::Canvas(CanvasKit& kit, PaintStyle style, QWidget* parent)
    : QWidget(parent), kit_(kit), style_(style), painter_({}, {}), ghostPainter_({}, {}),
      tiles_([this] { QTimer::singleShot(0, this, qOverload<>(&QWidget::update)); }) {
    setAccessibleName("Level canvas");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 120);
    const Workspace* levels = &workspace();
    connect(levels, &Workspace::currentChanged, this, &Canvas::switchLevel);
    connect(levels, &Workspace::sessionClosing, this,
            [this](const Session& closing) { savedViews_.erase(&closing); });
    connect(levels, &Workspace::paletteChanged, this, &Canvas::restyle);
    connect(levels, &Workspace::layersChanged, this, &Canvas::restyle);
    connect(levels, &Workspace::historyChanged, this, &Canvas::followCellShape);
    connect(levels, &Workspace::brushChanged, this, qOverload<>(&QWidget::update));
    connect(levels, &Workspace::routeChanged, this, qOverload<>(&QWidget::update));
    connect(levels, &Workspace::levelChanged, this, [this](const ChangeSet& change) {
        const Level& level = session().level();
        if (!change.ids || change.before.grid != level.grid || change.before.recipes != level.recipes ||
            change.before.sections != level.sections) {
            watchImageLayers();
            tiles_.invalidate();
            update();
        } else {
            invalidate(change.before.objects, *change.ids);
            invalidate(level.objects, *change.ids);
        }
        if (change.before.objects.isEmpty() && change.before.grid != level.grid) {
            centerOn(visibleArea().center(),
                     view_.pixelsPerUnit * change.before.grid.cellSize / level.grid.cellSize);
        }
    });
    connect(levels, &Workspace::selectionChanged, this, [this](const Selection& before) {
        invalidate(session().level().objects, before.ids());
        invalidate(session().level().objects, session().selection().ids());
    });
    animation_.setInterval(animationTickMilliseconds);
    animation_.callOnTimeout(this, &Canvas::animate);
    clock_.start();
    connect(&kit, &CanvasKit::toolChanging, this, &Canvas::cancelGesture);
    connect(&kit, &CanvasKit::overlaysChanged, this, qOverload<>(&QWidget::update));
    switchLevel();
    restyle();
}

Canvas::~Canvas() {
    // A gesture that rolls back must not call into a half-destroyed canvas.
    workspace().disconnect(this);
}

void Canvas::switchLevel() {
    cancelGesture();
    if (keepsFitted_) {
        savedViews_.erase(shown_);
    } else if (shown_) {
        savedViews_[shown_] = {visibleArea().center(), view_.pixelsPerUnit};
    }
    shown_ = workspace().current();
    tiles_.clear();
    pointer_.reset();
    view_.stretch = shown_ ? stretchOf(shown_->level(), shown_->palette()) : 1;
    if (const auto savedView = savedViews_.find(shown_); savedView != savedViews_.end()) {
        centerOn(savedView->second.first, savedView->second.second);
    } else {
        fit();
    }
}

void Canvas::restyle() {
    painter_ = shown_ ? painterFor(*shown_, style_) : LevelPainter({}, {});
    ghostPainter_ =
        shown_ ? LevelPainter(shown_->palette(), shown_->layerList(), shown_->layers(), style_) : painter_;
    backgroundPainter_ = std::make_shared<LevelPainter>(painter_);
    painter_.setTime(shownTime_);
    const auto isAnimated = [](const Tileset& set) {
        return std::ranges::any_of(set.tiles,
                                   [](const TileTraits& tile) { return !tile.animation.isEmpty(); });
    };
    std::ranges::any_of(workspace().palette().tilesets, isAnimated) ? animation_.start() : animation_.stop();
    watchImageLayers();
    followCellShape();
    tiles_.invalidate();
    update();
}

void Canvas::followCellShape() {
    const double stretch = shown_ && shown_ == workspace().current()
                               ? stretchOf(shown_->committed(), shown_->palette())
                               : view_.stretch;
    if (const QPointF center = visibleArea().center(); std::exchange(view_.stretch, stretch) != stretch) {
        tiles_.clear();
        keepsFitted_ ? fit() : centerOn(center, view_.pixelsPerUnit);
    }
}

void Canvas::watchImageLayers() {
    QStringList files;
    for (const ImageLayer& image : (shown_ ? stageOf(shown_->level()) : Stage()).images) {
        files += image.file;
    }
    imageWatch_.setPaths(files);
}

void Canvas::animate() {
    if (!shown_ || !isVisible() || !tiles_.isComplete() ||
        shown_->index().countNear(visibleArea()) > mostAnimatedObjects) {
        return;
    }
    const Level& level = shown_->level();
    const qint64 before = std::exchange(shownTime_, clock_.elapsed());
    painter_.setTime(shownTime_);
    NameTable<bool> changes;
    for (const ObjectId id : painter_.candidates(level, shown_->index(), visibleArea())) {
        const Object& object = level.objects[id];
        if (changes.get(object.prefab,
                        [&] { return painter_.changesBetween(object.prefab, before, shownTime_); })) {
            tiles_.invalidate(painter_.areaOf(level.grid, object));
            update();
        }
    }
}

void Canvas::invalidate(const ObjectStore& objects, const ObjectIds& ids) {
    if (ids.size() > ChangeSet::mostListed) {
        tiles_.invalidate();
    } else {
        for (const ObjectId id : ids) {
            if (objects[id].exists()) {
                tiles_.invalidate(painter_.areaOf(grid(), objects[id]));
            }
        }
    }
    update();
}

void Canvas::setView(const Viewport& view) {
    // Whole device pixels, so that cached tiles line up after a pan.
    const double ratio = devicePixelRatio();
    const auto snapped = [&](double pixel) {
        return std::round(std::clamp(pixel, -1e15, 1e15) * ratio) / ratio;
    };
    view_ = {{snapped(view.origin.x()), snapped(view.origin.y())}, view.pixelsPerUnit, view_.stretch};
    keepsFitted_ = false;
    update();
    emit viewChanged();
}

void Canvas::centerOn(QPointF point, double pixelsPerUnit) {
    setView(Viewport::centered(point, size(), pixelsPerUnit, view_.stretch));
}

Viewport Canvas::deviceView() const {
    const double ratio = devicePixelRatio();
    return {{std::round(view_.origin.x() * ratio), std::round(view_.origin.y() * ratio)},
            view_.pixelsPerUnit * ratio,
            view_.stretch};
}

void Canvas::zoomBy(double factor, QPointF aboutPixel) {
    if (shown_) {
        const double scale = std::clamp(view_.pixelsPerUnit * factor, std::min(view_.pixelsPerUnit, 1e-7),
                                        largestCellPixels / grid().cellSize);
        setView({aboutPixel + (view_.origin - aboutPixel) * (scale / view_.pixelsPerUnit), scale});
    }
}

void Canvas::fit() {
    if (!shown_) {
        return;
    }
    const Level& level = shown_->level();
    const Area area = pictureBounds(level, shown_->palette(), shown_->layerList());
    if (area.isEmpty()) {
        // The origin, where a track begins, stays in view on a narrow canvas.
        const int cellsToOrigin = std::clamp(static_cast<int>(width() / emptyLevelCellPixels / 2) - 2, 0, 5);
        centerOn(grid().centerOf({cellsToOrigin, level.grid.plane == Plane::XY ? 4 : 0}),
                 emptyLevelCellPixels / grid().cellSize);
    } else {
        fit(area);
    }
    keepsFitted_ = true;
}

void Canvas::fit(const Area& area) {
    const double scale = Viewport::fitting(area, QSizeF(size()) * 0.92, view_.stretch).pixelsPerUnit;
    centerOn(area.center(), std::min(scale, fittedCellPixels / grid().cellSize));
}

void Canvas::reveal(QPointF point) {
    const QPointF pixel = view_.toPixels(point);
    const double margin = std::min(width(), height()) * 0.15;
    const QPointF inside(std::clamp(pixel.x(), margin, width() - margin),
                         std::clamp(pixel.y(), margin, height() - margin));
    setView({view_.origin + inside - pixel, view_.pixelsPerUnit});
}

void Canvas::cancelGesture() {
    driver_.cancel();
    update();
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), canvasColor());
    if (!shown_) {
        return;
    }
    const auto paintOverlays = [&](bool under) {
        for (const Overlay& overlay : kit_.overlays()) {
            if ((overlay.order < 0) == under) {
                painter.save();
                overlay.paint(painter, *this);
                painter.restore();
            }
        }
    };
    paintOverlays(true);
    paintLevel(painter);
    paintOverlays(false);
    if (const Gesture* gesture = driver_.gesture()) {
        paintFeedback(painter, gesture->feedback());
    } else if (kit_.tool()) {
        paintFeedback(painter,
                      kit_.tool()->feedback(toolContext(), pointer_ && !panFrom_ ? &*pointer_ : nullptr));
    }
}

void Canvas::paintLevel(QPainter& painter) {
    const Session& shown = session();
    const SpatialIndex& index = shown.index();
    const TileCache::Source source{
        [&](QImage& image, const Viewport& view) {
            drawTile(image, view, painter_, shown.level(), index, shown.selection(), shown.storey(),
                     shown.path());
        },
        [&](const Viewport& view, QSize size) {
            return index.countNear(paddedWorldArea(view, size)) > mostObjectsInAFrame;
        },
        [&] {
            return [drawer = backgroundPainter_, level = shown.level(), index, selection = shown.selection(),
                    storey = shown.storey(), path = shown.path(),
                    time = shownTime_](QImage& image, const Viewport& view) {
                drawer->setTime(time);
                drawTile(image, view, *drawer, level, index, selection, storey, path);
            };
        }};
    const QImage& picture =
        tiles_.compose(deviceView(), size() * devicePixelRatio(), frameBudgetMilliseconds, source);
    painter.drawImage(QRectF(QPointF(), QSizeF(picture.size()) / devicePixelRatio()), picture);
}

void Canvas::resizeEvent(QResizeEvent* event) {
    const auto showsAll = [&](QSize size) {
        const QRectF level = view_.toPixels(shown_ ? shown_->index().bounds() : Area());
        return shown_ && !shown_->level().objects.isEmpty() && QRectF({}, size).contains(level);
    };
    // Opening a view beside this one halves it, which should not crop a level that was fully visible.
    if (keepsFitted_ ||
        (event->size().width() < event->oldSize().width() * 0.7 && showsAll(event->oldSize()))) {
        fit();
    } else if (event->oldSize().isValid()) {
        const QSize growth = event->size() / 2 - event->oldSize() / 2;
        setView({view_.origin + QPointF(growth.width(), growth.height()), view_.pixelsPerUnit});
    }
}

} // namespace levelweft
