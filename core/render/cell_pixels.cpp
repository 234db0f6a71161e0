#include "core/render/cell_pixels.h"

#include "core/model/art/art_shape.h"
#include "core/model/stage.h"

#include <map>

namespace levelweft {

QSize cellPixelsOf(const Level& level, const Palette& palette) {
    if (const QSize own = stageOf(level).cellPixels; !own.isEmpty()) {
        return own;
    }
    std::map<std::pair<int, int>, std::size_t> objectsBySize;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (const Prefab prefab = palette.describe(name); prefab.hasPicture() && prefab.model.isEmpty()) {
            const QSize pixels = ArtShape::of(prefab).cellPixels;
            objectsBySize[{pixels.width(), pixels.height()}] += count;
        }
    }
    const auto commonest = std::ranges::max_element(
        objectsBySize, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
    return commonest == objectsBySize.end() ? Tileset().tileSize
                                            : QSize(commonest->first.first, commonest->first.second);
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
