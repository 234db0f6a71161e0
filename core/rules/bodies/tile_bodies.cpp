#include "core/rules/bodies/tile_bodies.h"

#include "core/model/stage.h"

#include <QPainterPath>
#include <QTransform>

namespace levelweft {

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

TileBodies::Shape TileBodies::shapeOf(const QJsonValue& collision) {
    const bool isPolygon = collision["polygon"].isArray();
    Shape shape;
    for (const QJsonValue point : collision[isPolygon ? "polygon" : "polyline"].toArray()) {
        shape.points += QPointF(point["x"].toDouble(), point["y"].toDouble());
    }
    const QRectF box(0, 0, collision["width"].toDouble(), collision["height"].toDouble());
    const double turn = collision["rotation"].toDouble();
    if (isPolygon && !shape.points.isEmpty()) {
        shape.points += QPointF(shape.points.first());
    } else if (shape.points.isEmpty() && collision["ellipse"].toBool() && !box.isEmpty()) {
        QPainterPath ellipse;
        ellipse.addEllipse(box);
        shape.points = ellipse.toFillPolygon();
    } else if (shape.points.isEmpty() && !box.isEmpty()) {
        shape = {QPolygonF(box), std::fmod(turn, 90) == 0};
    }
    shape.points = QTransform::fromTranslate(collision["x"].toDouble(), collision["y"].toDouble())
                       .rotate(turn)
                       .map(shape.points);
    return shape;
}

QSizeF TileBodies::cellPixelsOf(const Tileset& tileset) const {
    return cellPixels_.isValid() ? cellPixels_
                                 : (tileset.cellPixels.isValid() ? tileset.cellPixels : tileset.tileSize);
}

std::vector<TileBodies::Shape> TileBodies::shapesOf(const TileOfSet& tile) const {
    const QSizeF size = tile.set.rectOf(tile.id).size();
    if (size.isEmpty()) {
        return {};
    }
    std::vector<Shape> shapes;
    const QJsonArray collisions = tile.set.tiles.value(tile.id).collision;
    for (const QJsonValue collision : collisions) {
        if (Shape shape = shapeOf(collision); shape.points.size() > 1) {
            shapes.push_back(std::move(shape));
        }
    }
    const bool fillsItsCell = tile.set.fit != Tileset::TrueSize || size == cellPixelsOf(tile.set);
    if (shapes.empty() && (!fillsItsCell || !tile.set.offset.isNull())) {
        shapes.push_back({QPolygonF(QRectF(QPointF(), size)), true});
    }
    return shapes;
}

QTransform TileBodies::placeOf(const TileOfSet& tile, const Object& object) const {
    const QSizeF cell = cellPixelsOf(tile.set);
    QSizeF size = tile.set.rectOf(tile.id).size();
    QTransform place;
    if (tile.set.fit != Tileset::TrueSize) {
        place.scale(cell.width() / size.width(), cell.height() / size.height());
        size = cell;
    }
    const Flip flip = object.fields.isEmpty() ? Flip() : Flip::of(object.fields);
    if (flip.diagonal) {
        place *= QTransform(0, 1, 1, 0, 0, 0);
        size.transpose();
    }
    // Pixels count downward, and v upward.
    place *= QTransform(flip.horizontal ? -1 : 1, 0, 0, flip.vertical ? 1 : -1,
                        (flip.horizontal ? size.width() : 0) + tile.set.offset.x(),
                        (flip.vertical ? 0 : size.height()) - tile.set.offset.y());
    const QPointF scale = grid_.pointOf(object.fields.scale());
    return place * QTransform(1 / cell.width(), 0, 0, 1 / cell.height(), -0.5, -0.5) *
           QTransform::fromScale(scale.x(), scale.y());
}

std::vector<Figure> TileBodies::figuresOf(const Object& object, const Prefab& prefab) {
    const std::vector<Shape>& shapes = shapes_.get(prefab.name, [&] { return shapesOf(*prefab.tile); });
    if (shapes.empty()) {
        return {};
    }
    const QTransform place = placeOf(*prefab.tile, object);
    const QPointF origin = grid_.pointOf(object.position);
    const QTransform toPlane = QTransform::fromTranslate(origin.x(), origin.y())
                                   .rotate(-grid_.turnOf(object))
                                   .scale(grid_.cellSize, grid_.cellSize);
    std::vector<Figure> figures;
    figures.reserve(shapes.size());
    for (const Shape& shape : shapes) {
        const QPolygonF points = place.map(shape.points);
        const QRectF box = points.boundingRect();
        Vec3 scale{static_cast<float>(box.width()), 1, 1};
        scale[grid_.vAxis()] = static_cast<float>(box.height());
        figures.push_back(shape.isBox ? Figure{{object.prefab, grid_.positionAt(toPlane.map(box.center())),
                                                object.rotation, Fields().withScale(scale)}}
                                      : Figure{object, toPlane.map(points)});
    }
    return figures;
}

} // namespace levelweft
