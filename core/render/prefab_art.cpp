#include "core/render/prefab_art.h"

#include "core/base/files.h"
#include "core/model/meshes/model.h"
#include "core/render/art_painter.h"
#include "core/render/clear_image.h"
#include "core/render/models/mesh_picture.h"

#include <QCache>
#include <QDir>
#include <QPainter>
#include <QSvgRenderer>

#include <span>

namespace levelweft {
namespace {

bool isPlain(const Prefab& prefab) {
    return !prefab.hasPicture() && (prefab.art == "unknown" || prefab.art == "swatch");
}

QImage spriteOf(const Prefab& prefab) {
    const QImage picture = pictureOf(prefab);
    return picture.isNull() && hasOwnSize(prefab) ? missingPictureMarker() : picture;
}

QImage drawnArt(const QString& art, QRgb color, int size) {
    static const QStringList known = artNames();
    QImage image = clearImage({size, size});
    QPainter painter(&image);
    QByteArray svg = readFile(":/art/" + (known.contains(art) ? art : "unknown") + ".svg").value();
    QSvgRenderer(svg.replace("currentColor", QColor(color).name().toLatin1())).render(&painter);
    return image;
}

/// Gives the same picture as `drawnArt` by mixing a cached black and white version. A level may have
/// thousands of prefabs that differ only in color, and rendering the SVG for each would take seconds.
QImage mixedArt(const QString& art, QRgb color, int size) {
    thread_local QCache<std::pair<QString, int>, std::pair<QImage, QImage>> versions(8);
    if (!versions.contains({art, size})) {
        versions.insert({art, size},
                        new std::pair(drawnArt(art, 0xff000000, size), drawnArt(art, 0xffffffff, size)));
    }
    const auto& [black, white] = *versions.object({art, size});
    QImage image = black.copy();
    const std::span pixels(reinterpret_cast<QRgb*>(image.bits()), static_cast<std::size_t>(size) * size);
    const std::span lights(reinterpret_cast<const QRgb*>(white.constBits()), pixels.size());
    std::ranges::transform(pixels, lights, pixels.begin(), [&](QRgb dark, QRgb light) {
        const auto mix = [&](int (*channel)(QRgb)) {
            return channel(dark) + (channel(light) - channel(dark)) * channel(color) / 255;
        };
        return qRgba(mix(qRed), mix(qGreen), mix(qBlue), qAlpha(dark));
    });
    return image;
}

} // namespace

QImage prefabImage(const Prefab& prefab, int size) {
    if (const Model* model = modelOf(prefab)) {
        return meshThumbnail(model->mesh, size);
    }
    if (const QImage sprite = spriteOf(prefab); !sprite.isNull()) {
        // Pixel art stays crisp when it is enlarged.
        const QImage scaled =
            sprite.scaled(size, size, Qt::KeepAspectRatio,
                          sprite.width() > size ? Qt::SmoothTransformation : Qt::FastTransformation);
        QImage image = clearImage({size, size});
        QPainter(&image).drawImage((size - scaled.width()) / 2, (size - scaled.height()) / 2, scaled);
        return image;
    }
    if (prefab.art == "none") {
        return clearImage({size, size});
    }
    return isPlain(prefab) ? mixedArt(prefab.art, prefab.color(), size)
                           : drawnArt(prefab.art, prefab.color(), size);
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
