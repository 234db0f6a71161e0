#pragma once

#include "core/model/grid.h"

#include <optional>

namespace levelweft {

/// A level on the world map, in cells.
struct MapPiece {
    /// What its picture covers, about its own origin.
    Area area;
    /// Where the project has put that origin, if it has.
    std::optional<QPointF> place;
};

/// The room that is left between levels that are laid out automatically.
double gapBetween(const std::vector<MapPiece>& pieces);

/// A place for each piece. Those that have none are laid in rows below the others, in their order, which
/// turns back at the end of each row so that each lies beside the one before.
std::vector<QPointF> layOutMap(const std::vector<MapPiece>& pieces);

} // namespace levelweft
