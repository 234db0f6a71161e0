#include "core/render/level_picture.h"

#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/model/dressing/shown_palette.h"
#include "core/render/cell_pixels.h"
#include "core/render/stage_painting.h"

#include <QPainter>
#include <QThread>

#include <cmath>

namespace levelweft {

Area backdropArea(const Level& level) {
    Area area;
    for (const Backdrop& backdrop : registered<Backdrop>()) {
        area = area.united(backdrop.area(level));
    }
    return area;
}

void paintBackdrops(QImage& image, const Viewport& view, const Level& level, const QString& levelPath) {
    if (const Stage stage = stageOf(level); stage.background) {
        QPainter(&image).fillRect(stage.size.isEmpty()
                                      ? image.rect()
                                      : wholePixelsOf(view.toPixels(stage.area(level.grid))) & image.rect(),
                                  QColor::fromRgba(*stage.background));
    }
    for (const Backdrop& backdrop : registered<Backdrop>()) {
        if (!backdrop.area(level).isEmpty()) {
            backdrop.paint(image, view, level, levelPath);
        }
    }
}

Area pictureBounds(const Level& level, const Palette& palette, const LayerList& layers) {
    DrawOrder order(palette, layers);
    const Stage stage = stageOf(level);
    Area area = drawnBounds(level, order).united(backdropArea(level)).united(stage.area(level.grid));
    for (const ImageLayer& image : stage.images) {
        area = area.united(
            shifted(imageLayerArea(level, stage, image), order.shifts()[order.rankOf(image.layer)]));
    }
    if (overhangOf(level, palette) > 0) {
        ArtPainter painter;
        painter.setLevelPixels(stage.cellPixels);
        NameTable<std::optional<ArtPainter::Art>> arts;
        level.objects.forEach([&](ObjectId, const Object& object) {
            const std::optional<ArtPainter::Art>& art = arts.get(object.prefab, [&] {
                const Prefab prefab = palette.describe(object.prefab);
                return hasOwnSize(prefab) ? std::optional(ArtPainter::Art(prefab)) : std::nullopt;
            });
            if (art && painter.overhangs(*art)) {
                area = area.united(
                    shifted(painter.areaOf(level.grid, object, *art), order.shifts()[order.rankOf(object)]));
            }
        });
    }
    return area;
}

LevelPicture renderLevel(const Level& level, const Palette& palette, int longSide, const QString& levelPath,
                         QRgb background) {
    const LayerList layers = layersOf(level, palette);
    Area area = pictureBounds(level, palette, layers);
    if (area.isEmpty() || std::min(area.width(), area.height()) <= 0) {
        area = Area::around(area.isEmpty() ? QPointF() : area.center(),
                            std::max({area.width(), area.height(), level.grid.cellSize}));
    }
    const double stretch = stretchOf(level, palette);
    const double scale = longSide / std::max({area.width(), area.height() * stretch, 1e-6});
    const auto pixels = [&](double length) {
        return std::clamp(static_cast<int>(std::lround(length * scale)), 1, longSide);
    };
    LevelPicture picture{
        QImage(pixels(area.width()), pixels(area.height() * stretch),
               qAlpha(background) == 255 ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied)};
    picture.view = Viewport::centered(area.center(), picture.image.size(), scale, stretch);
    picture.image.fill(background);
    paintBackdrops(picture.image, picture.view, level, levelPath);
    // Tiles lie several deep, so drawing them is most of the work, and each core takes a band of the picture.
    // Other levels spend their time on the objects, which every band would have to read.
    const int bands =
        palette.tilesets.empty()
            ? 1
            : std::clamp(std::min(QThread::idealThreadCount(), picture.image.height() / 256), 1, 4);
    const Palette shown = shownPalette(level, palette, SeenIn::TwoD);
    const ObjectIds ids = level.objects.ids();
    const QImage& image = picture.image;
    uchar* const bits = picture.image.bits();
    parallelFor(bands, [&](std::size_t band) {
        const int top = image.height() * static_cast<int>(band) / bands;
        const int end = image.height() * static_cast<int>(band + 1) / bands;
        QImage part(bits + top * image.bytesPerLine(), image.width(), end - top, image.bytesPerLine(),
                    image.format());
        LevelPainter(shown, layers, stageOf(level).layerStates())
            .paint(part, picture.view.withOrigin(picture.view.origin - QPointF(0, top)), level, ids);
    });
    return picture;
}

} // namespace levelweft
