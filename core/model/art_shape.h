#pragma once

#include "core/model/level.h"
#include "core/model/palette.h"

#include <QTransform>

namespace levelweft {

/// The tile or sprite of a prefab as its file has it. Null when it has none, or none that can be read.
QImage pictureOf(const Prefab& prefab);

/// Whether the prefab is drawn at a size of its own, as tiles are, and not as a square of one cell.
inline bool keepsItsSize(const Prefab& prefab) {
    return prefab.tile || (!prefab.sprite.isEmpty() && !prefab.cellPixels.isEmpty());
}

/// The same, or as a model.
inline bool hasOwnSize(const Prefab& prefab) {
    return keepsItsSize(prefab) || !prefab.model.isEmpty();
}

/// How large a prefab's picture is, and where it lies about its object.
struct ArtShape {
    /// For a prefab that `hasPicture`.
    static ArtShape of(const Prefab& prefab);

    /// In cells from the object's position, with y down, before the object is scaled and turned.
    /// `levelPixels` are the level's `Stage::cellPixels`.
    QRectF box(QSize levelPixels, bool isTransposed = false) const;
    /// How many cells from the position it reaches, however it is flipped and turned. 0 within its cell.
    double reach(QSize levelPixels) const;

    QSize pixels;
    QSize cellPixels;
    QPoint offset;
    Tileset::Fit fit = Tileset::TrueSize;
    /// A tile has none.
    std::optional<QPointF> pivot;
};

/// From the cells of `ArtShape::box` to the working plane.
QTransform artPlacement(const Grid& grid, const Object& object);
/// The box round the object's picture and its footprint.
Area artArea(const Grid& grid, const Object& object, const ArtShape& shape, QSize levelPixels, Flip flip);

/// The farthest that a picture or a model may lie from its object's footprint, in world units. After the
/// first call for a level, the cost follows what has changed.
double overhangOf(const Level& level, const Palette& palette);

} // namespace levelweft
