#pragma once

#include "core/model/level.h"
#include "core/rules/bodies/figure.h"

namespace levelweft {

/// Where objects that are drawn with tiles are to the player: a tile may be larger than its cell or shifted
/// from it, and may have collision shapes.
class TileBodies {
public:
    TileBodies(const Level& level, const Palette& palette);

    /// How far from an unscaled object's cell its body may reach, in world units.
    double reach() const { return reach_; }
    /// Empty when the body is just what `object` covers.
    std::vector<Figure> figuresOf(const Object& object, const Prefab& prefab);

    /// In the tile's pixels. One that is closed repeats its first point.
    struct Shape {
        QPolygonF points;
        /// An upright rectangle.
        bool isBox = false;
    };

    static Shape shapeOf(const QJsonValue& collision);

private:
    QSizeF cellPixelsOf(const Tileset& tileset) const;
    /// Empty when the body is the cell.
    std::vector<Shape> shapesOf(const TileOfSet& tile) const;
    /// From the tile's pixels to cells about the object's position, before the object is turned.
    QTransform placeOf(const TileOfSet& tile, const Object& object) const;

    Grid grid_;
    QSize cellPixels_;
    double reach_ = 0;
    NameTable<std::vector<Shape>> shapes_;
};

} // namespace levelweft
