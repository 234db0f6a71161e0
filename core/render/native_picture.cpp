#include "core/render/native_picture.h"

#include "core/model/dressing/shown_palette.h"
#include "core/render/cell_pixels.h"
#include "core/render/level_picture.h"
#include "core/render/stage_painting.h"

#include <QPainter>

#include <cmath>

namespace levelweft {
namespace {

constexpr double mostNativePixels = 1 << 28;
constexpr double longestNativeSide = 32'767;

} // namespace

Result<QImage> renderNative(const Level& level, const Palette& project) {
    const Palette palette = shownPalette(level, project, SeenIn::TwoD);
    const Stage stage = stageOf(level);
    const Grid& grid = level.grid;
    NameTable<std::optional<ArtPainter::Art>> arts;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (const Prefab prefab = palette.describe(name); prefab.hasPicture() && prefab.model.isEmpty()) {
            arts[name].emplace(prefab);
        }
    }
    DrawOrder order(level, palette);
    const LayerList& layers = order.layers();
    Area area = stage.size.isEmpty() ? pictureBounds(level, palette, layers) : stage.area(grid);
    area = area.isEmpty() ? grid.areaOf({}) : area;
    const QSizeF perUnit = QSizeF(cellPixelsOf(level, palette)) / grid.cellSize;
    const double width = std::max(std::round(area.width() * perUnit.width()), 1.0);
    const double height = std::max(std::round(area.height() * perUnit.height()), 1.0);
    // Not premultiplied, as a PNG file is not, so that half-clear pixels keep their colors.
    QImage image = std::max(width, height) <= longestNativeSide && width * height <= mostNativePixels
                       ? QImage(static_cast<int>(width), static_cast<int>(height), QImage::Format_ARGB32)
                       : QImage();
    if (image.isNull()) {
        return fail(QString("at its native size the picture would be %1 x %2 pixels, which is too large")
                        .arg(width, 0, 'f', 0)
                        .arg(height, 0, 'f', 0));
    }
    image.fill(Qt::transparent);

    ArtPainter artPainter;
    artPainter.setLevelPixels(stage.cellPixels);
    artPainter.roundAsTiledDoes();
    std::vector<std::vector<std::uint64_t>> depthsByRank(layers.names.size() + 1);
    level.objects.forEach([&](ObjectId id, const Object& object) {
        if (arts[object.prefab] && !artPainter.pictureFieldsOf(object.fields).isHidden) {
            depthsByRank[order.rankOf(object)].push_back(order.depthOf(grid, object, id));
        }
    });
    QPainter painter(&image);
    for (int rank = 0; rank < std::ssize(depthsByRank); ++rank) {
        const QString layer = layers.names.value(rank);
        if (stage.hiddenLayers.contains(layer)) {
            continue;
        }
        const LayerLook look = layers.looks.value(layer);
        const QTransform toPixels = QTransform::fromScale(perUnit.width(), -perUnit.height())
                                        .translate(look.offset.x() - area.left, look.offset.y() - area.top);
        painter.setOpacity(look.opacity);
        for (const ImageLayer& picture : stage.images) {
            if (order.rankOf(picture.layer) == rank) {
                paintImageLayer(painter, toPixels, level, stage, picture, look.tint);
            }
        }
        std::ranges::sort(depthsByRank[rank]);
        for (const std::uint64_t depth : depthsByRank[rank]) {
            const Object& object = level.objects[DrawOrder::idAt(depth)];
            if (const std::optional<ArtPainter::Art>& art = arts[object.prefab]) {
                artPainter.paint(painter, toPixels, grid, object, *art, look.tint);
            }
        }
    }
    painter.end();
    return image;
}

} // namespace levelweft
