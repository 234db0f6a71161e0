#pragma once

#include <QImage>

namespace levelweft {

/// Transparent, and in the format that painting is quickest on.
inline QImage clearImage(QSize size) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

} // namespace levelweft
