#include "core/model/art/art_shape.h"

#include "core/model/art/sprite.h"
#include "core/model/meshes/model.h"
#include "core/model/stage.h"

#include <QImageReader>

#include <cmath>
#include <mutex>

namespace levelweft {
namespace {

bool hasLoadedSprite(const Prefab& prefab) {
    return prefab.picture && prefab.picture->path() == prefab.sprite;
}

/// The largest scale that each prefab has had in a level.
struct ScalesSeen {
    std::mutex mutex;
    ObjectStore objects;
    NameTable<float> largest;
};

} // namespace

QImage pictureOf(const Prefab& prefab) {
    if (prefab.tile) {
        return prefab.tile->set.imageOf(prefab.tile->id);
    }
    if (prefab.sprite.isEmpty()) {
        return {};
    }
    return hasLoadedSprite(prefab) ? prefab.picture->image() : Sprite(prefab.sprite).image();
}

ArtShape ArtShape::of(const Prefab& prefab) {
    if (prefab.tile) {
        const Tileset& set = prefab.tile->set;
        const QSize size = set.rectOf(prefab.tile->id).size();
        return {size.isEmpty() ? set.tileSize : size,
                set.cellPixels.isEmpty() ? set.tileSize : set.cellPixels, set.offset, set.fit};
    }
    QSize size;
    if (!prefab.sprite.isEmpty()) {
        size = hasLoadedSprite(prefab) ? prefab.picture->image().size() : QImageReader(prefab.sprite).size();
        // Qt cannot tell the size of an Aseprite file from its header.
        size = size.isValid() ? size : Sprite(prefab.sprite).image().size();
    }
    if (size.isEmpty()) {
        return {.pixels = {1, 1}, .cellPixels = {1, 1}, .pivot = Prefab().pivot};
    }
    return hasSizedPicture(prefab)
               ? ArtShape{.pixels = size, .cellPixels = prefab.cellPixels, .pivot = prefab.pivot}
               : ArtShape{.pixels = size,
                          .cellPixels = size.expandedTo(size.transposed()),
                          .pivot = Prefab().pivot};
}

QRectF ArtShape::box(QSize levelPixels, bool isTransposed) const {
    const QSizeF cell = pivot || levelPixels.isEmpty() ? cellPixels : levelPixels;
    QSizeF drawn = isTransposed ? pixels.transposed() : pixels;
    if (fit != Tileset::TrueSize) {
        drawn.scale(cell, fit == Tileset::Fitted ? Qt::KeepAspectRatio : Qt::IgnoreAspectRatio);
    }
    const QSizeF size(drawn.width() / cell.width(), drawn.height() / cell.height());
    if (pivot) {
        return {QPointF(-pivot->x() * size.width(), -pivot->y() * size.height()), size};
    }
    const QPointF corner = fit == Tileset::TrueSize ? QPointF(-0.5, 0.5 - size.height())
                                                    : QPointF(size.width(), size.height()) / -2;
    const double growth = drawn.width() / (isTransposed ? pixels.height() : pixels.width());
    return {corner + QPointF(offset.x() / cell.width(), offset.y() / cell.height()) * growth, size};
}

double ArtShape::reach(QSize levelPixels) const {
    const QRectF both = box(levelPixels) | box(levelPixels, true);
    const double across = std::max(-both.left(), both.right());
    const double down = std::max(-both.top(), both.bottom());
    return std::max(across, down) <= 0.5 ? 0 : std::hypot(across, down);
}

QTransform artPlacement(const Grid& grid, const Object& object) {
    const QPointF at = grid.pointOf(object.position);
    const QPointF scale = grid.pointOf(object.fields.scale());
    return QTransform(grid.cellSize, 0, 0, -grid.cellSize, at.x(), at.y())
        .rotate(wrappedDegrees(grid.turnOf(object)))
        .scale(scale.x(), scale.y());
}

Area artArea(const Grid& grid, const Object& object, const ArtShape& shape, QSize levelPixels, Flip flip) {
    const QRectF box = artPlacement(grid, object).mapRect(shape.box(levelPixels, flip.diagonal));
    const Area area = Area::spanning(box.topLeft(), box.bottomRight());
    return object.fields.hasOutlineKey() ? area.united(grid.footprint(object)) : area;
}

double overhangOf(const Level& level, const Palette& palette) {
    const QSize levelPixels = stageOf(level).cellPixels;
    double cells = 0;
    for (const Tileset& set : palette.tilesets) {
        const ArtShape largest{set.tileSize, set.cellPixels.isEmpty() ? set.tileSize : set.cellPixels,
                               set.offset, set.fit};
        cells = std::max(cells, largest.reach(levelPixels));
    }
    for (const Prefab& prefab : palette.prefabs) {
        cells = hasSizedPicture(prefab) ? std::max(cells, ArtShape::of(prefab).reach(levelPixels)) : cells;
    }
    if (cells == 0 && std::ranges::all_of(palette.prefabs, &ModelFile::isEmpty, &Prefab::model)) {
        return 0;
    }
    auto& seen = level.assets.part<ScalesSeen>();
    const std::scoped_lock lock(seen.mutex);
    for (const ObjectId id : level.objects.differences(seen.objects)) {
        if (const Object& object = level.objects[id]; object.exists()) {
            const Vec3 scale = object.fields.scale();
            float& largest = seen.largest[object.prefab];
            largest = std::max({largest, std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
        }
    }
    seen.objects = level.objects;
    // Only the models that the level uses are read.
    for (const Prefab& prefab : palette.prefabs) {
        const float* scale = seen.largest.find(prefab.name);
        if (const Model* model = scale ? modelOf(prefab) : nullptr) {
            const float reach =
                model->bounds.min().cwiseAbs().cwiseMax(model->bounds.max().cwiseAbs()).norm();
            cells = std::max(cells, reach * *scale / level.grid.cellSize);
        }
    }
    seen.largest.forEach([&](Name name, float scale) {
        if (const Prefab prefab = scale > 1 ? palette.describe(name) : Prefab(); hasSizedPicture(prefab)) {
            cells = std::max(cells, ArtShape::of(prefab).reach(levelPixels) * scale);
        }
    });
    return cells * level.grid.cellSize;
}

} // namespace levelweft
