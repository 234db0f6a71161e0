#include "core/rules/playfield/tile_bodies.h"

#include "core/model/stage.h"

#include <QPolygonF>
#include <QTransform>

namespace levelweft {
namespace {

QRectF boxOfCollisionShape(const QJsonValue& shape) {
    QPolygonF points;
    for (const QJsonValue point : shape[shape["polygon"].isArray() ? "polygon" : "polyline"].toArray()) {
        points += QPointF(point["x"].toDouble(), point["y"].toDouble());
    }
    if (points.isEmpty()) {
        points = QPolygonF(QRectF(0, 0, shape["width"].toDouble(), shape["height"].toDouble()));
    }
    return QTransform::fromTranslate(shape["x"].toDouble(), shape["y"].toDouble())
        .rotate(shape["rotation"].toDouble())
        .map(points)
        .boundingRect();
}

} // namespace

TileBodies::TileBodies(const Level& level, const Palette& palette)
    : grid_(level.grid), cellPixels_(stageOf(level).cellPixels) {
    for (const Tileset& tileset : palette.tilesets) {
        const QSizeF cell = cellPixelsOf(tileset);
        const double longest = std::max(tileset.tileSize.width(), tileset.tileSize.height());
        const double cells =
            (longest + tileset.offset.manhattanLength()) / std::min(cell.width(), cell.height());
        reach_ = std::max(reach_, (cells - 1) * grid_.cellSize);
    }
}

QSizeF TileBodies::cellPixelsOf(const Tileset& tileset) const {
    return cellPixels_.isValid() ? cellPixels_
                                 : (tileset.cellPixels.isValid() ? tileset.cellPixels : tileset.tileSize);
}

std::vector<QRectF> TileBodies::boxesOf(const TileOfSet& tile) const {
    std::vector<QRectF> boxes;
    for (const QJsonValue shape : tile.set.tiles.value(tile.id).collision) {
        if (const QRectF box = boxOfCollisionShape(shape); !box.isEmpty()) {
            boxes.push_back(box);
        }
    }
    const QSizeF size = tile.set.rectOf(tile.id).size();
    const bool fillsItsCell = tile.set.fit != Tileset::TrueSize || size == cellPixelsOf(tile.set);
    if (boxes.empty() && !size.isEmpty() && (!fillsItsCell || !tile.set.offset.isNull())) {
        boxes.emplace_back(QPointF(), size);
    }
    return size.isEmpty() ? std::vector<QRectF>() : boxes;
}

Objects TileBodies::partsOf(const Object& object, const Prefab& prefab) {
    if (!prefab.tile) {
        return {};
    }
    Objects parts;
    const Tileset& set = prefab.tile->set;
    for (QRectF box : boxes_.get(prefab.name, [&] { return boxesOf(*prefab.tile); })) {
        const QSizeF cell = cellPixelsOf(set);
        QSizeF size = set.rectOf(prefab.tile->id).size();
        if (set.fit != Tileset::TrueSize) {
            box = QTransform::fromScale(cell.width() / size.width(), cell.height() / size.height())
                      .mapRect(box);
            size = cell;
        }
        const Flip flip = object.fields.isEmpty() ? Flip() : Flip::of(object.fields);
        if (flip.diagonal) {
            box = {box.y(), box.x(), box.height(), box.width()};
            size.transpose();
        }
        // From the middle of the object's cell, in cells, with v up.
        const double u =
            (flip.horizontal ? size.width() - box.center().x() : box.center().x()) + set.offset.x();
        const double v =
            (flip.vertical ? box.center().y() : size.height() - box.center().y()) - set.offset.y();
        Vec3 scale = object.fields.scale();
        const QPointF middle((u / cell.width() - 0.5) * scale.x,
                             (v / cell.height() - 0.5) * scale[grid_.vAxis()]);
        const QPointF shift = QTransform().rotate(-grid_.turnOf(object)).map(middle) * grid_.cellSize;
        scale.x *= static_cast<float>(box.width() / cell.width());
        scale[grid_.vAxis()] *= static_cast<float>(box.height() / cell.height());
        parts.push_back(
            {object.prefab,
             grid_.positionAt(grid_.pointOf(object.position) + shift, grid_.heightOf(object.position)),
             object.rotation, Fields().withScale(scale)});
    }
    return parts;
}

} // namespace levelweft
