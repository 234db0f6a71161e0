#pragma once

#include <QImage>

namespace levelweft {

/// A transparent image in the format that QPainter draws on fastest.
inline QImage clearImage(QSize size) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

} // namespace levelweft
