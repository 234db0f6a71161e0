#pragma once

#include "core/model/space/grid.h"

#include <optional>

namespace levelweft {

/// A level on the world map, in cells.
struct MapPiece {
    /// The area that the level's picture covers, relative to the level's origin.
    Area area;
    /// Where the project has placed that origin; empty for a level that has not been placed.
    std::optional<QPointF> place;
};

/// An exit that leads to a place in another level. Each point is relative to its own level's origin.
struct MapDoorway {
    std::size_t from = 0;
    std::size_t to = 0;
    QPointF exit;
    QPointF entrance;
};

/// The room that is left between levels that are laid out automatically.
double gapBetween(const std::vector<MapPiece>& pieces);

/// A place for each piece. Pieces without one are laid out in order, in rows below the others. The rows
/// alternate in direction, so that each piece lies beside the one before.
std::vector<QPointF> layOutMap(const std::vector<MapPiece>& pieces);

/// Gives a place to each piece that has a doorway: beside its neighbor, on the side that the doorway is on,
/// or further that way if another piece lies there.
void placeByDoorways(std::vector<MapPiece>& pieces, const std::vector<MapDoorway>& doorways);

} // namespace levelweft
