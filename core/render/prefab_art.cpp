#include "core/render/prefab_art.h"

#include "core/base/files.h"

#include <QDir>
#include <QImageReader>
#include <QPainter>
#include <QSvgRenderer>

#include <span>

namespace levelweft {
namespace {

bool isPlain(const Prefab& prefab) {
    return prefab.sprite.isEmpty() && (prefab.art == "unknown" || prefab.art == "swatch");
}

} // namespace

QImage prefabImage(const Prefab& prefab, int size) {
    QImage image(size, size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    if (const QImage sprite = prefab.sprite.isEmpty() ? QImage() : QImageReader(prefab.sprite).read();
        !sprite.isNull()) {
        // Pixel art stays crisp when it is enlarged.
        const QImage scaled =
            sprite.scaled(size, size, Qt::KeepAspectRatio,
                          sprite.width() > size ? Qt::SmoothTransformation : Qt::FastTransformation);
        painter.drawImage((size - scaled.width()) / 2, (size - scaled.height()) / 2, scaled);
    } else if (prefab.art != "none") {
        static const QStringList known = artNames();
        QByteArray svg =
            readFile(":/art/" + (known.contains(prefab.art) ? prefab.art : "unknown") + ".svg").value();
        QSvgRenderer(svg.replace("currentColor", QColor(prefab.color()).name().toLatin1())).render(&painter);
    }
    return image;
}

QRgb distantColor(const Prefab& prefab) {
    if (isPlain(prefab)) {
        return prefab.color();
    }
    const QImage image = prefabImage(prefab, 8);
    std::array<int, 4> sum{};
    for (int y = 0; y < image.height(); ++y) {
        for (const QRgb pixel :
             std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width())) {
            sum = {sum[0] + qRed(pixel), sum[1] + qGreen(pixel), sum[2] + qBlue(pixel),
                   sum[3] + qAlpha(pixel)};
        }
    }
    return sum[3] == 0 ? 0 : qRgb(sum[0] * 255 / sum[3], sum[1] * 255 / sum[3], sum[2] * 255 / sum[3]);
}

QStringList artNames() {
    return QDir(":/art").entryList().replaceInStrings(".svg", "");
}

} // namespace levelweft
