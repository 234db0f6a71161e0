#pragma once

#include "core/model/level.h"
#include "core/model/palette/palette.h"

#include <QTransform>

namespace levelweft {

/// The prefab's tile or sprite, unscaled. Null when it has none or the file cannot be read.
QImage pictureOf(const Prefab& prefab);

/// Whether the prefab's picture is drawn at its own size, as tiles are, instead of being fitted into one
/// cell.
inline bool hasSizedPicture(const Prefab& prefab) {
    return prefab.tile || (!prefab.sprite.isEmpty() && !prefab.cellPixels.isEmpty());
}

/// Whether the prefab is a model or has a picture that is drawn at its own size.
inline bool hasOwnSize(const Prefab& prefab) {
    return hasSizedPicture(prefab) || !prefab.model.isEmpty();
}

/// How large a prefab's picture is, and where it lies about its object.
struct ArtShape {
    /// `prefab.hasPicture()` must be true.
    static ArtShape of(const Prefab& prefab);

    /// The picture's rectangle in cells from the object's position, with y down, before the object is scaled
    /// and turned. `levelPixels` is the level's `Stage::cellPixels`.
    QRectF box(QSize levelPixels, bool isTransposed = false) const;
    /// How many cells the picture can extend from the object's position under any flip and rotation. 0 if it
    /// fits in one cell.
    double reach(QSize levelPixels) const;

    QSize pixels;
    QSize cellPixels;
    QPoint offset;
    Tileset::Fit fit = Tileset::TrueSize;
    /// The sprite's `Prefab::pivot`. Tiles have no pivot.
    std::optional<QPointF> pivot;
};

/// Maps the coordinates of `ArtShape::box` to the working plane.
QTransform artPlacement(const Grid& grid, const Object& object);
/// The box round the object's picture and its footprint.
Area artArea(const Grid& grid, const Object& object, const ArtShape& shape, QSize levelPixels, Flip flip);

/// The farthest that a picture or a model may lie from its object's footprint, in world units. After the
/// first call for a level, the cost follows what has changed.
double overhangOf(const Level& level, const Palette& palette);

} // namespace levelweft
