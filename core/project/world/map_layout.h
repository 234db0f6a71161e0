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

/// The room that is left between levels that are laid out automatically.
double gapBetween(const std::vector<MapPiece>& pieces);

/// A place for each piece. Pieces without one are laid out in order, in rows below the others. The rows
/// alternate in direction, so that each piece lies beside the one before.
std::vector<QPointF> layOutMap(const std::vector<MapPiece>& pieces);

} // namespace levelweft
