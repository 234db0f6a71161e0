#include "ui/features/tilesets/sheet_view.h"

#include "core/render/art_painter.h"
#include "core/render/level_painter.h"
#include "core/render/object_marks.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace levelweft {

SheetView::SheetView(std::function<void()> chosen) : chosen_(std::move(chosen)) {
    setAccessibleName("Tiles");
    setFocusPolicy(chosen_ ? Qt::StrongFocus : Qt::NoFocus);
}

void SheetView::showTileset(const Tileset& tileset) {
    if (tileset.name != tileset_.name) {
        clearBlock();
    }
    layout_ = tileset_ = tileset;
    ids_ = tileset.isCollection() ? tileset.tiles.keys() : QList<int>();
    if (tileset.isCollection()) {
        constexpr int columns = 5;
        constexpr int side = 48;
        constexpr int gap = 2;
        layout_ = {.image = "rows",
                   .imageSize = QSize(columns, (tileset.count() + columns - 1) / columns) * (side + gap),
                   .tileSize = {side, side},
                   .spacing = gap};
    }
    setZoom(zoom_);
}

void SheetView::setZoom(double zoom) {
    zoom_ = std::clamp(zoom, 1.0 / 32, 16.0);
    setFixedSize(
        (layout_.imageSize * zoom_).expandedTo({1, 1}).boundedTo({QWIDGETSIZE_MAX, QWIDGETSIZE_MAX}));
    update();
}

double SheetView::zoomToFit(int width) const {
    const double fitting = static_cast<double>(width) / std::max(layout_.imageSize.width(), 1);
    return fitting < 1 ? fitting : std::min(std::floor(fitting), 4.0);
}

void SheetView::clearBlock() {
    block_ = {};
    update();
}

int SheetView::tileAt(QPoint place) const {
    if (!QRect(0, 0, layout_.columns(), layout_.rows()).contains(place)) {
        return -1;
    }
    const int index = place.y() * layout_.columns() + place.x();
    return tileset_.isCollection() ? ids_.value(index, -1) : index;
}

QList<int> SheetView::chosenTiles() const {
    QList<int> tiles;
    for (int row = block_.top(); row <= block_.bottom(); ++row) {
        for (int column = block_.left(); column <= block_.right(); ++column) {
            tiles += tileAt({column, row});
        }
    }
    tiles.removeAll(-1);
    return tiles;
}

QRectF SheetView::boxOf(QPoint place) const {
    return QTransform::fromScale(zoom_, zoom_)
        .mapRect(QRectF(layout_.rectOf(place.y() * layout_.columns() + place.x())));
}

QPoint SheetView::placeAt(QPointF pixel) const {
    const auto along = [&](double at, int side, int count) {
        return std::clamp(static_cast<int>((at / zoom_ - layout_.margin) / (side + layout_.spacing)), 0,
                          std::max(count - 1, 0));
    };
    return {along(pixel.x(), layout_.tileSize.width(), layout_.columns()),
            along(pixel.y(), layout_.tileSize.height(), layout_.rows())};
}

bool SheetView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const int id = tileAt(placeAt(help->pos()));
        const QString text = tileset_.prefabName(id).text() + ' ' + tileset_.tiles.value(id).name;
        QToolTip::showText(help->globalPos(), id < 0 ? QString() : plainTip(text.trimmed()), this);
        return true;
    }
    // The arrows choose tiles here, whatever commands they have elsewhere.
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key >= Qt::Key_Left && key <= Qt::Key_Down);
        return event->isAccepted();
    }
    return QWidget::event(event);
}

void SheetView::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom_ < 1);
    const QImage sheet =
        tileset_.isCollection() ? QImage() : tileset_.pictures.image(tileset_.image, tileset_.transparent);
    painter.drawImage(QRectF(QPointF(), QSizeF(sheet.size()) * zoom_), sheet);
    if (layout_.count() == 0) {
        return;
    }
    const QRect places(placeAt(event->rect().topLeft()), placeAt(event->rect().bottomRight()));
    const bool showsCuts = layout_.tileSize.width() * zoom_ >= 6 && layout_.tileSize.height() * zoom_ >= 6;
    painter.setPen(QColor(128, 128, 128, chosen_ ? 70 : 220));
    for (int row = places.top(); showsCuts && row <= places.bottom(); ++row) {
        for (int column = places.left(); column <= places.right(); ++column) {
            const QRectF box = boxOf({column, row});
            if (const int id = tileAt({column, row}); id >= 0 && sheet.isNull()) {
                const QImage read = tileset_.imageOf(id);
                const QImage picture = read.isNull() ? missingPictureMarker() : read;
                QRectF fitted({}, QSizeF(picture.size()).scaled(box.size(), Qt::KeepAspectRatio));
                fitted.moveCenter(box.center());
                painter.setRenderHint(QPainter::SmoothPixmapTransform, fitted.width() < picture.width());
                painter.drawImage(fitted, picture);
            }
            painter.drawRect(box);
        }
    }
    if (!block_.isEmpty()) {
        paintSelectionMark(painter, boxOf(block_.topLeft()) | boxOf(block_.bottomRight()),
                           LevelPainter::selectionColor);
    }
}

void SheetView::extendBlock(QPoint place) {
    cursor_ = place;
    block_ = QRect::span(anchor_, place);
    update();
}

void SheetView::mousePressEvent(QMouseEvent* event) {
    if (chosen_ && event->button() == Qt::LeftButton) {
        const QPoint place = placeAt(event->position());
        anchor_ = event->modifiers() & Qt::ShiftModifier && !block_.isEmpty() ? anchor_ : place;
        extendBlock(place);
    }
}

void SheetView::mouseMoveEvent(QMouseEvent* event) {
    if (chosen_ && event->buttons() & Qt::LeftButton) {
        extendBlock(placeAt(event->position()));
    }
}

void SheetView::mouseReleaseEvent(QMouseEvent* event) {
    if (chosen_ && event->button() == Qt::LeftButton) {
        chosen_();
    }
}

void SheetView::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPoint> steps = {
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (!chosen_ || !steps.contains(event->key())) {
        QWidget::keyPressEvent(event);
        return;
    }
    if (const QPoint place = block_.isEmpty() ? QPoint() : cursor_ + steps[event->key()];
        tileAt(place) >= 0) {
        anchor_ = event->modifiers() & Qt::ShiftModifier && !block_.isEmpty() ? anchor_ : place;
        extendBlock(place);
        chosen_();
    }
}

void SheetView::wheelEvent(QWheelEvent* event) {
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted()) {
        setZoom(zoom_ * std::pow(2, event->angleDelta().y() / 480.0));
    }
}

} // namespace levelweft
