#pragma once

#include "core/model/level.h"
#include "core/rules/bodies/figure.h"

namespace levelweft {

/// Works out the collision shapes of objects that are drawn with tiles. A tile may be larger than its cell or
/// offset from it, and may define shapes of its own.
class TileBodies {
public:
    TileBodies(const Level& level, const Palette& palette);

    /// How far from an unscaled object's cell its body may reach, in world units.
    double reach() const { return reach_; }
    /// The tile's shapes on the working plane. Empty when the body is simply the object's own rectangle.
    std::vector<Figure> figuresOf(const Object& object, const Prefab& prefab);

    /// A collision shape in the tile's pixels. A closed shape repeats its first point.
    struct Shape {
        QPolygonF points;
        /// Whether the shape is an axis-aligned rectangle.
        bool isBox = false;
    };

    static Shape shapeOf(const QJsonValue& collision);

private:
    QSizeF cellPixelsOf(const Tileset& tileset) const;
    /// The tile's collision shapes. Empty when the tile simply fills its cell.
    std::vector<Shape> shapesOf(const TileOfSet& tile) const;
    /// From the tile's pixels to cells about the object's position, before the object is turned.
    QTransform placeOf(const TileOfSet& tile, const Object& object) const;

    Grid grid_;
    QSize cellPixels_;
    double reach_ = 0;
    NameTable<std::vector<Shape>> shapes_;
};

} // namespace levelweft
