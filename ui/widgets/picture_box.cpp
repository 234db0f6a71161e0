#include "ui/widgets/picture_box.h"

#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {
namespace {

/// Mid grays, on which both black and white show.
QBrush checkerboard() {
    constexpr int square = 8;
    QImage tile(2, 2, QImage::Format_RGB32);
    tile.fill(0xff8c9096);
    tile.setPixel(0, 0, 0xff7e8288);
    tile.setPixel(1, 1, 0xff7e8288);
    return tile.scaled(2 * square, 2 * square);
}

} // namespace

PictureBox::PictureBox(const QString& name) {
    setAccessibleName(name);
    setMinimumSize(200, 140);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PictureBox::setPicture(const QImage& picture) {
    picture_ = picture;
    update();
}

void PictureBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), canvasColor());
    if (picture_.isNull()) {
        return;
    }
    QRect place({}, picture_.size().scaled(size() - QSize(12, 12), Qt::KeepAspectRatio));
    place.moveCenter(rect().center());
    painter.fillRect(place, checkerboard());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(place, picture_);
}

} // namespace levelweft
