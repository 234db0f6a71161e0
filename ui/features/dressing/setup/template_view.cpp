#include "ui/features/dressing/setup/template_view.h"

#include "core/render/clear_image.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace levelweft {
namespace {

constexpr int placeSide = 36;

/// The masks of a patch of 3 x 3, row by row.
std::vector<int> patchMasks(Joining joining) {
    std::vector<int> masks = {28, 124, 112, 31, 255, 241, 7, 199, 193};
    for (int& mask : masks) {
        mask &= joining == Joining::Blob ? 255 : (joining == Joining::Sides ? sideBits : cornerBits);
    }
    return masks;
}

/// The shape that the tile should have: filled toward the neighbors that it joins.
QImage shapeOfMask(Joining joining, int mask) {
    QImage image = clearImage({placeSide, placeSide});
    image.fill(QColor(128, 128, 128, 40));
    QPainter painter(&image);
    QColor land(colors::accent);
    land.setAlpha(150);
    constexpr std::array<int, 4> edges = {0, placeSide / 4, placeSide * 3 / 4, placeSide};
    for (int bit = 0; bit <= 8; ++bit) {
        const QPoint toward = bit < 8 ? maskNeighbors[bit] + QPoint(1, 1) : QPoint(1, 1);
        if (joining == Joining::Corners && bit < 8 && hasBit(mask, bit)) {
            painter.fillRect(QRect(toward * placeSide / 4, QSize(placeSide, placeSide) / 2), land);
        } else if (joining != Joining::Corners && (bit == 8 || hasBit(mask, bit))) {
            painter.fillRect(QRect(QPoint(edges[toward.x()], edges[toward.y()]),
                                   QPoint(edges[toward.x() + 1] - 1, edges[toward.y() + 1] - 1)),
                             land);
        }
    }
    return image;
}

} // namespace

TemplateView::TemplateView(std::function<void(const Tiles&)> edited) : edited_(std::move(edited)) {
    setAccessibleName("Template");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setIconSize({placeSide, placeSide});
    setGridSize({placeSide + 10, placeSide + 10});
}

void TemplateView::showTiles(const Tileset& sheet, Joining joining, const Tiles& tiles) {
    sheet_ = sheet;
    joining_ = joining;
    tiles_ = tiles;
    // The slots that a small sheet can fill come first: a patch, and then its inner corners.
    masks_ = patchMasks(joining);
    std::vector<int> others = masksOf(joining);
    std::ranges::stable_sort(others, std::greater(),
                             [](int mask) { return std::popcount(static_cast<unsigned>(mask)); });
    std::ranges::copy_if(others, std::back_inserter(masks_),
                         [patch = masks_](int mask) { return std::ranges::count(patch, mask) == 0; });
    clear();
    for (std::size_t place = 0; place < masks_.size(); ++place) {
        auto* entry = new QListWidgetItem(this);
        entry->setData(Qt::AccessibleTextRole, QString("Place %1").arg(place + 1));
        entry->setSizeHint(gridSize() - QSize(2, 2));
    }
    setCurrentRow(0);
    redraw();
}

void TemplateView::take(const QList<int>& ids, QSize block) {
    const std::vector<int> patch = patchMasks(joining_);
    if (block == QSize(3, 3) && ids.size() == std::ssize(patch)) {
        for (int at = 0; at < ids.size(); ++at) {
            tiles_[patch[at]] = {ids[at]};
        }
        setCurrentRow(static_cast<int>(patch.size()));
    } else if (currentRow() >= 0) {
        tiles_[masks_[currentRow()]] = ids;
        setCurrentRow(std::min(currentRow() + 1, count() - 1));
    }
    redraw();
    edited_(tiles_);
}

void TemplateView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
        emptyCurrent();
    } else {
        QListWidget::keyPressEvent(event);
    }
}

void TemplateView::contextMenuEvent(QContextMenuEvent* event) {
    if (itemAt(event->pos())) {
        emptyCurrent();
    }
}

void TemplateView::emptyCurrent() {
    if (currentRow() >= 0 && tiles_.remove(masks_[currentRow()]) > 0) {
        redraw();
        edited_(tiles_);
    }
}

void TemplateView::redraw() {
    for (int place = 0; place < count(); ++place) {
        const QList<int> ids = tiles_.value(masks_[place]);
        QImage picture = shapeOfMask(joining_, masks_[place]);
        if (!ids.isEmpty()) {
            // The wanted shape stays visible in a corner, so that a wrong tile is easy to spot.
            const QImage shape = picture;
            picture.fill(0);
            QPainter painter(&picture);
            painter.drawImage(picture.rect(), sheet_.imageOf(ids.first()));
            const QRect corner(placeSide - 12, placeSide - 12, 12, 12);
            painter.fillRect(corner, palette().base());
            painter.drawImage(corner, shape);
        }
        item(place)->setIcon(QPixmap::fromImage(picture));
    }
}

} // namespace levelweft
