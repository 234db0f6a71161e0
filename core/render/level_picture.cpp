#include "core/render/level_picture.h"

#include "core/base/registry.h"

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
    for (const Backdrop& backdrop : registered<Backdrop>()) {
        if (!backdrop.area(level).isEmpty()) {
            backdrop.paint(image, view, level, levelPath);
        }
    }
}

LevelPicture renderLevel(const Level& level, const Palette& palette, int longSide, const QString& levelPath,
                         QRgb background) {
    const LayerList layers = layersOf(level, palette);
    Area area = drawnBounds(level, DrawOrder(palette, layers)).united(backdropArea(level));
    if (area.isEmpty() || std::min(area.width(), area.height()) <= 0) {
        area = Area::around(area.isEmpty() ? QPointF() : area.center(),
                            std::max({area.width(), area.height(), level.grid.cellSize}));
    }
    const double scale = longSide / std::max({area.width(), area.height(), 1e-6});
    const auto pixels = [&](double length) {
        return std::clamp(static_cast<int>(std::lround(length * scale)), 1, longSide);
    };
    LevelPicture picture{
        QImage(pixels(area.width()), pixels(area.height()),
               qAlpha(background) == 255 ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied)};
    picture.view = Viewport::centered(area.center(), picture.image.size(), scale);
    picture.image.fill(background);
    paintBackdrops(picture.image, picture.view, level, levelPath);
    LevelPainter(palette, layers).paint(picture.image, picture.view, level, level.objects.ids());
    return picture;
}

} // namespace levelweft
