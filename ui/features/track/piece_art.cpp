#include "ui/features/track/piece_art.h"

#include "core/model/art/art_shape.h"
#include "core/model/meshes/model.h"
#include "core/model/space/rotation.h"
#include "core/model/track/piece_shape.h"
#include "core/render/clear_image.h"
#include "core/render/models/mesh_picture.h"
#include "core/render/prefab_art.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {

PieceArt PieceArt::of(const Prefab& prefab, double cellSize, int pixels) {
    if (const Model* model = modelOf(prefab)) {
        const MeshView view = viewFromAbove() * rotationMatrix(prefab.rotation).cast<float>();
        const QRectF extent = meshExtent(model->mesh, view);
        const QSize size = extent.size().scaled(pixels, pixels, Qt::KeepAspectRatio).toSize();
        const double unit = cellSize > 0 ? cellSize : 1;
        return {meshPicture(model->mesh, view, extent, size.expandedTo({1, 1}).boundedTo({pixels, pixels})),
                QRectF(extent.topLeft() / unit, extent.size() / unit)};
    }
    const QImage picture = pictureOf(prefab);
    const QTransform turn = QTransform().rotate(Grid().turnOf({.rotation = prefab.rotation}));
    return picture.isNull() ? PieceArt{prefabImage(prefab, pixels).transformed(turn),
                                       turn.mapRect(QRectF(-0.5, -0.5, 1, 1))}
                            : PieceArt{picture.transformed(turn), turn.mapRect(ArtShape::of(prefab).box({}))};
}

QPolygonF unitArrow() {
    return QPolygonF(
        {{0, -0.5}, {0.5, 0.12}, {0.19, 0.12}, {0.19, 0.5}, {-0.19, 0.5}, {-0.19, 0.12}, {-0.5, 0.12}});
}

QIcon pieceIcon(const Prefab& prefab, const TrackButton& button) {
    constexpr int pixels = 96;
    constexpr double arrowPixels = pixels * 0.3;
    const PieceArt art = PieceArt::of(prefab, prefab.track.cellSize, pixels);
    const TrackEnd& leave = prefab.track.ends[button.leave];
    const int upright = -90 * opposite(prefab.track.ends[button.enter].heading);
    QRectF box = art.box;
    for (const TrackEnd& end : prefab.track.ends) {
        box |= QRectF(drawnPlaceOf(end) - QPointF(0.01, 0.01), QSizeF(0.02, 0.02));
    }
    const double scale = (pixels - arrowPixels / 2) / std::max(box.width(), box.height());
    const QTransform toPixels = QTransform::fromTranslate(pixels / 2.0, pixels / 2.0)
                                    .rotate(upright)
                                    .scale(scale, scale)
                                    .translate(-box.center().x(), -box.center().y());
    QImage image = clearImage({pixels, pixels});
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setTransform(toPixels);
    painter.drawImage(art.box, art.image);
    painter.resetTransform();
    painter.translate(toPixels.map(drawnPlaceOf(leave)));
    painter.rotate(upright + 90 * leave.heading);
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(QColor(colors::accent));
    painter.drawPolygon(QTransform::fromScale(arrowPixels, arrowPixels).translate(0, 0.3).map(unitArrow()));
    painter.end();
    return QPixmap::fromImage(image);
}

} // namespace levelweft
