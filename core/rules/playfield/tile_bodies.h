#pragma once

#include "core/model/level.h"

#include <QRectF>

namespace levelweft {

/// Where objects that are drawn with tiles are to the player: a tile may be larger than its cell or shifted
/// from it, and may have collision shapes, each of which counts as the box round it.
class TileBodies {
public:
    TileBodies(const Level& level, const Palette& palette);

    /// How far from an unscaled object's cell its body may reach, in world units.
    double reach() const { return reach_; }
    /// Objects that cover what the body does. Empty when that is just what `object` covers.
    Objects partsOf(const Object& object, const Prefab& prefab);

private:
    QSizeF cellPixelsOf(const Tileset& tileset) const;
    /// In the tile's pixels. Empty when the body is the cell.
    std::vector<QRectF> boxesOf(const TileOfSet& tile) const;

    Grid grid_;
    QSize cellPixels_;
    double reach_ = 0;
    NameTable<std::vector<QRectF>> boxes_;
};

} // namespace levelweft
