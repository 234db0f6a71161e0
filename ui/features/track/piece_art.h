#pragma once

#include "core/model/palette/palette.h"

#include <QIcon>
#include <QImage>

namespace levelweft {

/// A prefab from above, as it lies when it is newly placed.
struct PieceArt {
    /// `cellSize` matters to a model only.
    static PieceArt of(const Prefab& prefab, double cellSize, int pixels);

    QImage image;
    /// In cells from the prefab's position, with y down.
    QRectF box;
};

/// Where an end lies, in the coordinates of `PieceArt::box`.
inline QPointF drawnPlaceOf(const TrackEnd& end) {
    return {end.at.x(), -end.at.y()};
}

/// An arrow one unit long that points up and is centered on 0,0.
QPolygonF unitArrow();

/// An icon of the piece as `button` lays it: entered from below, with an arrow at its exit.
QIcon pieceIcon(const Prefab& prefab, const TrackButton& button);

} // namespace levelweft
