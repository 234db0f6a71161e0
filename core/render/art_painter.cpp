#include "core/render/art_painter.h"

#include "core/base/decimal.h"
#include "core/model/meshes/model.h"
#include "core/render/clear_image.h"
#include "core/render/viewport.h"

#include <QPainter>
#include <QScopeGuard>

namespace levelweft {
namespace {

/// A picture that is drawn larger than this is scaled while drawing, and not cached at that size.
constexpr int largestKeptSide = 1024;
constexpr qsizetype mostArtBytes = 128 << 20;
constexpr qsizetype mostPictureFields = 50'000;

void paintFlipped(QPainter& painter, const QImage& picture, Flip flip, const QRectF& box) {
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform((flip.diagonal ? QTransform(0, 1, 1, 0, 0, 0) : QTransform()) *
                         QTransform(flip.horizontal ? -1 : 1, 0, 0, flip.vertical ? -1 : 1, box.center().x(),
                                    box.center().y()));
    painter.drawImage(-QRectF(picture.rect()).center(), picture);
    painter.resetTransform();
}

} // namespace

QImage missingPictureMarker() {
    constexpr int side = 16;
    constexpr QRgb line = 0xffe5484d;
    QImage marker = clearImage({side, side});
    marker.fill(0x80301014);
    for (int along = 0; along < side; ++along) {
        for (const int across : {0, along, side - 1 - along, side - 1}) {
            marker.setPixel(along, across, line);
            marker.setPixel(across, along, line);
        }
    }
    return marker;
}

QImage tintedPicture(const QImage& picture, QRgb tint) {
    if (tint == LayerLook().tint || picture.isNull()) {
        return picture;
    }
    QImage tinted = picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&tinted);
    painter.setCompositionMode(QPainter::CompositionMode_Multiply);
    painter.fillRect(tinted.rect(), QColor(tint));
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.drawImage(0, 0, picture);
    painter.fillRect(tinted.rect(), QColor::fromRgba(tint));
    return tinted;
}

ArtPainter::Art::Art(const Prefab& drawn)
    : prefab(drawn), model(modelOf(drawn)), shape(ArtShape::of(drawn)),
      isAnimated(drawn.tile && !drawn.tile->set.tiles.value(drawn.tile->id).animation.isEmpty()) {}

ArtPainter::PictureFields ArtPainter::pictureFieldsOf(const Fields& fields) {
    if (fields.isEmpty()) {
        return {};
    }
    if (const auto found = pictureFields_.constFind(fields.number()); found != pictureFields_.constEnd()) {
        return found->second;
    }
    if (pictureFields_.size() > mostPictureFields) {
        pictureFields_.clear();
    }
    const double opacity = parseDecimal(fields.value("tileOpacity").value_or("1").toStdString()).value_or(1);
    const PictureFields pictureFields{Flip::of(fields), fields.value("visible") == "false",
                                      std::clamp(opacity, 0.0, 1.0)};
    return pictureFields_.insert(fields.number(), {fields, pictureFields})->second;
}

Area ArtPainter::areaOf(const Grid& grid, const Object& object, const Art& art) {
    if (!art.model) {
        return artArea(grid, object, art.shape, levelPixels_, pictureFieldsOf(object.fields).flip);
    }
    return footprintOf(*art.model, object, grid)
        .united(object.fields.hasOutlineKey() ? grid.footprint(object) : Area());
}

const QImage& ArtPainter::picture(const Art& art, int frame, Flip flip, QRgb tint, QSize size) {
    const quint64 flips = (flip.diagonal ? 4U : 0U) | (flip.horizontal ? 2U : 0U) | (flip.vertical ? 1U : 0U);
    const std::pair key(quint64{art.prefab.name.number()} << 32 | static_cast<quint32>(frame),
                        quint64{tint} << 32 | flips << 28 | static_cast<quint64>(size.width()) << 14 |
                            static_cast<quint64>(size.height()));
    if (const auto found = pictures_.constFind(key); found != pictures_.constEnd()) {
        return *found;
    }
    QImage image;
    if (size.isEmpty()) {
        image = art.prefab.tile ? art.prefab.tile->set.imageOf(frame) : pictureOf(art.prefab);
        image = image.isNull() ? missingPictureMarker() : tintedPicture(image, tint);
        image.setDevicePixelRatio(1);
        if (flip.diagonal) {
            image = image.transformed(QTransform().rotate(90)).mirrored(true, false);
        }
        image = image.mirrored(flip.horizontal, flip.vertical);
    } else {
        image = picture(art, frame, flip, tint, {0, 0});
        const bool shrinks = size.width() < image.width() || size.height() < image.height();
        image = image.scaled(size, Qt::IgnoreAspectRatio,
                             shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
    }
    if (pictureBytes_ > mostArtBytes) {
        pictures_.clear();
        pictureBytes_ = 0;
    }
    pictureBytes_ += image.sizeInBytes();
    return *pictures_.insert(key, image);
}

QRectF ArtPainter::paint(QPainter& painter, const QTransform& toPixels, const Grid& grid,
                         const Object& object, const Art& art, QRgb tint) {
    if (art.model) {
        return models_.paint(painter, toPixels, grid, object, art.prefab, tint);
    }
    const std::optional<TileOfSet>& tile = art.prefab.tile;
    const int frame = !tile ? 0 : (art.isAnimated ? tile->set.frameOf(tile->id, time_) : tile->id);
    const PictureFields pictureFields = pictureFieldsOf(object.fields);
    Flip flip = pictureFields.flip;
    const auto restoreOpacity =
        qScopeGuard([&painter, before = painter.opacity()] { painter.setOpacity(before); });
    painter.setOpacity(painter.opacity() * pictureFields.opacity);
    const QRectF box = art.shape.box(levelPixels_, flip.diagonal);
    const QTransform place = artPlacement(grid, object) * toPixels;
    const QRectF drawn = place.mapRect(box);
    const bool isSideways = place.m11() == 0 && place.m22() == 0;
    const bool isUpright = isSideways || (place.m12() == 0 && place.m21() == 0);
    if (!isUpright || std::max(drawn.width(), drawn.height()) > largestKeptSide) {
        const QImage& whole = picture(art, frame, flip, tint, {0, 0});
        painter.setRenderHint(QPainter::SmoothPixmapTransform, drawn.width() < whole.width());
        painter.setTransform(place);
        painter.drawImage(box, whole);
        painter.resetTransform();
        return drawn;
    }
    // Quarter turns and negative scales are flips too.
    if (isSideways) {
        flip = {!flip.diagonal, flip.vertical, flip.horizontal};
    }
    flip.horizontal = flip.horizontal != (place.m11() + place.m21() < 0);
    flip.vertical = flip.vertical != (place.m12() + place.m22() < 0);
    const QRect pixels = wholePixelsOf(drawn);
    if (roundsAsTiledDoes_ && flip != Flip()) {
        if (const QImage& plain = picture(art, frame, {}, tint, {0, 0});
            plain.hasAlphaChannel() &&
            (flip.diagonal ? plain.size().transposed() : plain.size()) == pixels.size()) {
            paintFlipped(painter, plain, flip, pixels);
            return pixels;
        }
    }
    painter.drawImage(pixels.topLeft(), picture(art, frame, flip, tint, pixels.size().expandedTo({1, 1})));
    return pixels;
}

} // namespace levelweft
