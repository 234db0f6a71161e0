#include "core/render/cell_pixels.h"

#include "core/model/art/art_shape.h"
#include "core/model/stage.h"

namespace levelweft {

QSize cellPixelsOf(const Level& level, const Palette& palette) {
    if (const QSize own = stageOf(level).cellPixels; !own.isEmpty()) {
        return own;
    }
    QSize pixels = Tileset().tileSize;
    std::size_t most = 0;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (const Prefab prefab = count > most ? palette.describe(name) : Prefab();
            prefab.hasPicture() && prefab.model.isEmpty()) {
            most = count;
            pixels = ArtShape::of(prefab).cellPixels;
        }
    }
    return pixels;
}

double stretchOf(const Level& level, const Palette& palette) {
    const auto hasSquareCells = [](const Tileset& set) {
        const QSize cell = set.cellPixels.isEmpty() ? set.tileSize : set.cellPixels;
        return cell.width() == cell.height();
    };
    if (stageOf(level).cellPixels.isEmpty() && std::ranges::all_of(palette.tilesets, hasSquareCells)) {
        return 1;
    }
    const QSizeF pixels = cellPixelsOf(level, palette);
    return pixels.height() / pixels.width();
}

} // namespace levelweft
