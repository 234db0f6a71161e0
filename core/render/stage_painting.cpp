#include "core/render/stage_painting.h"

#include "core/render/art_painter.h"
#include "core/render/viewport.h"

#include <QDateTime>
#include <QFileInfo>
#include <QPainter>

#include <mutex>

namespace levelweft {
namespace {

/// The pictures of a level's image layers, by layer.
struct LayerPictures {
    struct Loaded {
        std::tuple<QString, QDateTime, qint64, std::optional<QRgb>> source;
        QImage plain;
        QRgb tint = 0;
        QImage tinted;
    };
    std::mutex mutex;
    QHash<QString, Loaded> byLayer;
};

QImage layerPicture(const Level& level, const ImageLayer& image, std::optional<QRgb> tint = {}) {
    const QFileInfo file(image.file);
    const std::tuple source(image.file, file.lastModified(), file.size(), image.transparent);
    auto& pictures = level.assets.part<LayerPictures>();
    const std::scoped_lock lock(pictures.mutex);
    LayerPictures::Loaded& loaded = pictures.byLayer[image.layer];
    if (loaded.source != source) {
        const QImage read = Pictures().image(image.file, image.transparent);
        loaded = {source, read.isNull() ? missingPictureMarker() : read};
    }
    if (tint && (loaded.tinted.isNull() || loaded.tint != *tint)) {
        loaded.tint = *tint;
        loaded.tinted = tintedPicture(loaded.plain, *tint);
    }
    return tint ? loaded.tinted : loaded.plain;
}

} // namespace

Area imageLayerArea(const Level& level, const Stage& stage, const ImageLayer& image) {
    const QSizeF cell = stage.cellPixels.isEmpty() ? Tileset().tileSize : stage.cellPixels;
    const QSizeF size = QSizeF(layerPicture(level, image).size()) * level.grid.cellSize;
    return Area::spanning(
        image.corner, image.corner + QPointF(size.width() / cell.width(), -size.height() / cell.height()));
}

void paintImageLayer(QPainter& painter, const QTransform& toPixels, const Level& level, const Stage& stage,
                     const ImageLayer& image, QRgb tint) {
    const QImage picture = layerPicture(level, image, tint);
    const Area area = imageLayerArea(level, stage, image);
    const QRectF first = toPixels.mapRect(QRectF(area.left, area.bottom, area.width(), area.height()));
    const QRect device = painter.viewport();
    QRect covered = wholePixelsOf(first);
    const bool isTrueSize = covered.size() == picture.size();
    if (isTrueSize && !image.repeatsAcross && !image.repeatsDown) {
        painter.drawImage(covered.topLeft(), picture);
        return;
    }
    QBrush brush(picture);
    brush.setTransform(isTrueSize ? QTransform::fromTranslate(covered.x(), covered.y())
                                  : QTransform(first.width() / picture.width(), 0, 0,
                                               first.height() / picture.height(), first.x(), first.y()));
    if (image.repeatsAcross) {
        covered.setRect(0, covered.y(), device.width(), covered.height());
    }
    if (image.repeatsDown) {
        covered.setRect(covered.x(), 0, covered.width(), device.height());
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          covered.width() < picture.width() && !image.repeatsAcross);
    painter.setBrushOrigin(0, 0);
    painter.fillRect(covered & device, brush);
}

} // namespace levelweft
