#include "ui/features/world/world_map_view.h"

#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QMenu>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace levelweft {
namespace {

constexpr double fittedCellPixels = 24;
constexpr double largestCellPixels = 96;
constexpr double smallestCellPixels = 1e-4;
constexpr int fittedMargin = 36;

bool isMapKey(int key) {
    return QList<int>{Qt::Key_Left,  Qt::Key_Right,  Qt::Key_Up,        Qt::Key_Down,  Qt::Key_Return,
                      Qt::Key_Enter, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Escape}
        .contains(key);
}

QPointF inWholeCells(QPointF point) {
    return {std::round(point.x()), std::round(point.y())};
}

} // namespace

WorldMapView::WorldMapView(Shell& shell, LiveWorld& world, LevelCards& cards)
    : shell_(shell), world_(world), cards_(cards), edits_(shell, world), painter_(cards) {
    setAccessibleName("World map");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 120);
    connect(&cards, &LevelCards::changed, this, &WorldMapView::rebuild);
    connect(&world, &LiveWorld::pathsChanged, this, &WorldMapView::rebuild);
    connect(&shell.workspace(), &Workspace::currentChanged, this, [this] {
        chosenPath_.clear();
        rebuild();
        emit choiceChanged();
    });
}

void WorldMapView::rebuild() {
    // A drag holds indices into this scene, so the rebuild waits until it ends.
    if (!isVisible() || (drag_ && drag_->kind != Drag::Kind::Pans)) {
        return;
    }
    scene_ = MapScene(world_, cards_);
    if (std::exchange(shownFolder_, world_.folder()) != world_.folder() || keepsFitted_) {
        fit();
    }
    update();
}

QString WorldMapView::chosenPath() const {
    const Session* session = shell_.workspace().current();
    return chosenPath_.isEmpty() && session && !session->path().isEmpty() ? worldPathOf(session->path())
                                                                          : chosenPath_;
}

void WorldMapView::fit() {
    keepsFitted_ = true;
    if (const Area all = scene_.bounds(); !all.isEmpty()) {
        const QSize room = size() - QSize(fittedMargin, fittedMargin) * 2;
        view_ = Viewport::centered(
            all.center(), size(),
            std::clamp(Viewport::fitting(all, room).pixelsPerUnit, smallestCellPixels, fittedCellPixels));
    }
    update();
}

void WorldMapView::zoomBy(double factor, QPointF aboutPixel) {
    const double scale = std::clamp(view_.pixelsPerUnit * factor, smallestCellPixels, largestCellPixels);
    view_ = {aboutPixel + (view_.origin - aboutPixel) * (scale / view_.pixelsPerUnit), scale};
    keepsFitted_ = false;
    update();
}

void WorldMapView::arrange() {
    edits_.place("Arrange the world map", scene_.places(true));
    keepsFitted_ = true;
    rebuild();
}

void WorldMapView::addLevel(std::optional<QPointF> place) {
    // All levels get stored places, or those without one would be laid out again around the new level.
    const QHash<QString, QPointF> places = place ? scene_.places() : QHash<QString, QPointF>();
    if (const QString path = edits_.addLevel(chosenPath(), place, places); !path.isEmpty()) {
        chosenPath_ = path;
        emit choiceChanged();
    }
}

std::optional<int> WorldMapView::topTileAt(QPointF pixel) const {
    const std::optional<int> chosen = scene_.find(chosenPath_);
    const bool isOnChosen = chosen && !drag_ && scene_.boxOf(scene_.tiles()[*chosen], view_).contains(pixel);
    return isOnChosen ? chosen : scene_.tileAt(pixel, view_);
}

ExitAt WorldMapView::exitAt(int number) const {
    const MapScene::Exit& exit = scene_.exits()[number];
    return {scene_.tiles()[exit.tile].path, exit.position};
}

MapMarks WorldMapView::marks() const {
    const Session* session = shell_.workspace().current();
    MapMarks shown{.openTile = session ? scene_.find(worldPathOf(session->path())) : std::nullopt,
                   .chosenTile = scene_.find(chosenPath_)};
    for (int number = 0; chosenExit_ && number < std::ssize(scene_.exits()); ++number) {
        shown.chosenExit = exitAt(number) == *chosenExit_ ? number : shown.chosenExit;
    }
    if (drag_ && drag_->kind == Drag::Kind::MovesArrow && drag_->hasMoved) {
        const Drop drop = dropAt(drag_->last);
        const auto pixelOf = [&](int exit) { return view_.toPixels(scene_.pointOf(scene_.exits()[exit])); };
        shown.chosenTile.reset();
        shown.targetTile = drop.tile;
        shown.draggedArrow = {pixelOf(drag_->number),
                              drop.doorway ? pixelOf(*drop.doorway) : QPointF(drag_->last)};
        if (drop.tile) {
            shown.dropHint =
                drop.doorway ? "Join the doorways, both ways" : "Lead to " + scene_.tiles()[*drop.tile].name;
        }
    }
    return shown;
}

void WorldMapView::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(rect(), canvasColor());
    if (scene_.tiles().empty()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(20, 20, -20, -20), Qt::AlignCenter | Qt::TextWordWrap,
                         "Save this level, and the levels of its folder will show here.");
        return;
    }
    painter_.paint(painter, event->region(), scene_, view_, marks());
}

QString WorldMapView::tipAt(QPointF pixel) const {
    if (scene_.handleAt(pixel, view_)) {
        return "Drag this exit onto a level, or onto a doorway in it.";
    }
    const std::optional<int> number = topTileAt(pixel);
    if (!number) {
        return {};
    }
    const MapScene::Tile& tile = scene_.tiles()[*number];
    return tile.name + '\n' + (tile.isCardCurrent ? tile.card->description() : "Checking...");
}

bool WorldMapView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::Show:
    case QEvent::Resize:
        rebuild();
        break;
    case QEvent::ShortcutOverride:
        if (const auto* key = static_cast<QKeyEvent*>(event); isMapKey(key->key())) {
            event->accept();
            return true;
        }
        break;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString tip = tipAt(help->pos());
        QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
        return true;
    }
    default:
        break;
    }
    return QWidget::event(event);
}

void WorldMapView::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.0018, event->angleDelta().y()), event->position());
}

void WorldMapView::chooseTile(int tile) {
    chosenPath_ = scene_.tiles()[tile].path;
    setAccessibleDescription(tipAt(scene_.boxOf(scene_.tiles()[tile], view_).center()));
    emit choiceChanged();
}

/// Chooses what is at `pixel` and starts its drag. Over a level, an arrow is picked only by its handle, so
/// that the level can be dragged from anywhere else.
void WorldMapView::choose(QPointF pixel) {
    const std::optional<int> tile = topTileAt(pixel);
    std::optional<int> exit = scene_.handleAt(pixel, view_);
    exit = exit || tile ? exit : scene_.arrowAt(pixel, view_);
    chosenExit_.reset();
    drag_ = {.start = pixel.toPoint(), .last = pixel.toPoint()};
    if (exit) {
        chosenExit_ = exitAt(*exit);
        drag_->kind = Drag::Kind::MovesArrow;
        drag_->number = *exit;
        chooseTile(scene_.exits()[*exit].tile);
    } else if (tile) {
        drag_->kind = Drag::Kind::MovesLevel;
        drag_->number = *tile;
        drag_->place = scene_.tiles()[*tile].place;
        chooseTile(*tile);
    }
    update();
}

void WorldMapView::mousePressEvent(QMouseEvent* event) {
    if (drag_) {
        cancelDrag();
    } else if (event->button() == Qt::LeftButton) {
        choose(event->position());
    } else if (event->button() == Qt::MiddleButton) {
        drag_ = {.start = event->pos(), .last = event->pos()};
    }
}

void WorldMapView::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        setCursor(scene_.handleAt(event->position(), view_) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    drag_->hasMoved = drag_->hasMoved ||
                      (event->pos() - drag_->start).manhattanLength() >= QApplication::startDragDistance();
    if (!drag_->hasMoved) {
        return;
    }
    const QPoint step = event->pos() - std::exchange(drag_->last, event->pos());
    keepsFitted_ = keepsFitted_ && drag_->kind == Drag::Kind::MovesArrow;
    if (drag_->kind == Drag::Kind::Pans) {
        view_.origin += step;
        // Only the strips that come into sight are drawn.
        scroll(step.x(), step.y());
        return;
    }
    if (drag_->kind == Drag::Kind::MovesLevel) {
        scene_.move(drag_->number, inWholeCells(drag_->place + view_.toWorld(QPointF(drag_->last)) -
                                                view_.toWorld(QPointF(drag_->start))));
    }
    update();
}

WorldMapView::Drop WorldMapView::dropAt(QPointF pixel) const {
    const int own = scene_.exits()[drag_->number].tile;
    const std::optional<int> doorway = scene_.handleAt(pixel, view_);
    const std::optional<int> tile = doorway ? scene_.exits()[*doorway].tile : topTileAt(pixel);
    return tile == own ? Drop() : Drop{tile, doorway};
}

void WorldMapView::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ && drag_->hasMoved) {
        finishDrag(Drag(*drag_), event->modifiers());
    }
    cancelDrag();
}

void WorldMapView::finishDrag(const Drag& drag, Qt::KeyboardModifiers modifiers) {
    if (drag.kind == Drag::Kind::MovesLevel && scene_.tiles()[drag.number].place != drag.place) {
        // Every level's place is stored, or those without one would be laid out again into the gap.
        edits_.place("Move " + scene_.tiles()[drag.number].name, scene_.places());
    } else if (drag.kind == Drag::Kind::MovesArrow) {
        if (const Drop drop = dropAt(drag.last); drop.doorway) {
            edits_.joinDoorways(exitAt(drag.number), exitAt(*drop.doorway), scene_.places());
        } else if (drop.tile) {
            edits_.link(exitAt(drag.number), QString(scene_.tiles()[*drop.tile].path),
                        !modifiers.testFlag(Qt::ShiftModifier));
        }
    }
}

void WorldMapView::cancelDrag() {
    drag_.reset();
    rebuild();
}

void WorldMapView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<int> tile = topTileAt(event->position());
        tile && event->button() == Qt::LeftButton) {
        shell_.files().open(QString(scene_.tiles()[*tile].path));
    }
}

void WorldMapView::contextMenuEvent(QContextMenuEvent* event) {
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    if (isByMouse) {
        choose(event->pos());
    }
    const bool isOnNothing = isByMouse && std::exchange(drag_, std::nullopt)->kind == Drag::Kind::Pans;
    QMenu menu(this);
    if (const QString path = chosenPath(); !isOnNothing && scene_.find(path)) {
        menu.addAction("Open", [this, path] { shell_.files().open(path); });
        menu.addAction("Start the World Here", [this, path] { edits_.startIn(path); })
            ->setEnabled(world_.study()->memberAt(path) && !scene_.tiles()[*scene_.find(path)].isStart);
    }
    if (const std::optional<int> exit = marks().chosenExit) {
        menu.addAction("Unlink This Exit", [this, chosen = *chosenExit_] { edits_.unlink(chosen); })
            ->setEnabled(scene_.exits()[*exit].kind != MapScene::Exit::Kind::Last);
    }
    const QPointF place = inWholeCells(view_.toWorld(QPointF(event->pos())));
    menu.addAction(isOnNothing ? "Add a Level Here..." : "Add a Level...",
                   [=, this] { addLevel(isOnNothing ? std::optional(place) : std::nullopt); });
    menu.exec(event->globalPos());
}

void WorldMapView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const std::optional<int> tile = scene_.find(chosenPath());
    if (key == Qt::Key_Escape && drag_) {
        cancelDrag();
    } else if (key == Qt::Key_Escape || !isMapKey(key) || scene_.tiles().empty() || drag_) {
        QWidget::keyPressEvent(event);
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        chosenExit_ ? edits_.unlink(*chosenExit_) : shell_.say("Choose an exit's arrow to unlink it.");
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        shell_.files().open(QString(scene_.tiles()[tile.value_or(0)].path));
    } else {
        const int step = key == Qt::Key_Right || key == Qt::Key_Down ? 1 : -1;
        const int next = std::clamp(tile.value_or(-1) + step, 0, static_cast<int>(scene_.tiles().size()) - 1);
        chosenExit_.reset();
        chooseTile(next);
        if (!QRectF(rect()).contains(scene_.boxOf(scene_.tiles()[next], view_))) {
            view_ = Viewport::centered(scene_.tiles()[next].area().center(), size(), view_.pixelsPerUnit);
        }
        update();
    }
}

} // namespace levelweft
