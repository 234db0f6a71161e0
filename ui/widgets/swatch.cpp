#include "ui/widgets/swatch.h"

#include <QPainter>

namespace levelweft {

QIcon swatch(QRgb color) {
    constexpr int side = 64;
    constexpr int frame = 4;
    QPixmap square(side, side);
    square.fill(Qt::darkGray);
    QPainter(&square).fillRect(square.rect().adjusted(frame, frame, -frame, -frame), QColor(color));
    QIcon icon(square);
    // Without this, a selected row would tint the color.
    icon.addPixmap(square, QIcon::Selected);
    return icon;
}

} // namespace levelweft
