#pragma once

#include "core/model/art/tileset.h"
#include "core/model/space/grid.h"

#include <QSizeF>

namespace levelweft::tmx {

/// A tile's number in a map, with its flips in the top bits. 0 is no tile.
using Gid = std::uint32_t;

constexpr Gid flippedAcross = 1U << 31;
constexpr Gid flippedDown = 1U << 30;
constexpr Gid flippedDiagonally = 1U << 29;
/// Clears the three flips and a fourth flag, which only hexagonal maps use.
constexpr Gid tileMask = (1U << 28) - 1;
/// The flips that turn a tile clockwise by 0, 90, 180 and 270 degrees.
constexpr std::array<Gid, 4> quarterTurnFlips = {
    0, flippedDiagonally | flippedAcross, flippedAcross | flippedDown, flippedDiagonally | flippedDown};

Flip flipOf(Gid gid);
Gid bitsOf(Flip flip);
/// The flips of a tile that has `flips` and is then turned clockwise by `quarters` quarter turns.
Gid turnedFlips(Gid flips, int quarters);

/// The size of an exported tile, unless the level's art has another.
constexpr int tilePixels = 32;
/// The most cells, empty ones too, in all of a map's tile layers.
constexpr std::int64_t cellLimit = 256'000'000;

/// Rounds to three decimals, the precision with which pixels and degrees are written.
double thousandths(double value);

/// How an object looks in Tiled: in pixels, with y down.
struct Placement {
    QPointF center;
    /// Negative where the object is mirrored.
    QSizeF size;
    /// Degrees clockwise.
    double turn = 0;

    /// Whether Tiled, which saves six significant digits, would write these numbers again unchanged.
    bool survivesTiled() const;
};

/// Converts between a map's pixels and a level's working plane.
struct MapGeometry {
    Grid grid;
    /// The level's cell under the map's first tile.
    Cell topLeft;
    QSizeF tileSize{tilePixels, tilePixels};

    /// A pixel of the map as a point on the working plane.
    QPointF pointAt(QPointF pixel) const;
    QPointF pixelAt(QPointF point) const;
    /// How the object looks in Tiled, rounded to a thousandth of a pixel and of a degree.
    Placement placementOf(const Object& object) const;
    /// `object` moved, turned and scaled to `placement`. A value that differs only by Tiled's rounding is
    /// kept exactly, and so are the height and the other two rotations.
    Object placed(Object object, const Placement& placement) const;
    /// `object` turned and mirrored as the flips in `gid` do to a tile of a tile layer.
    Object flipped(const Object& object, Gid gid) const;
    /// `rotation` with its turn on screen replaced.
    Vec3 turned(Vec3 rotation, double degrees) const;
};

} // namespace levelweft::tmx
