#pragma once

#include "core/edit/track/kit.h"

#include <functional>

namespace levelweft {

/// Two parts of a track that are to be joined.
struct JoinRequest {
    /// The join may start at any end in `from`, and must meet any end in `to`.
    std::vector<RoadEnd> from;
    std::vector<RoadEnd> to;
    double cellSize = 1;
    /// Whether a piece may take up the cell between two heights.
    std::function<bool(Cell, double low, double high)> isFree;
};

/// A short run of `moves` that makes the join, with few turns and slopes, and that crosses neither itself nor
/// a cell that is not free. Of moves that do the same, the first is taken. Null when a bounded search finds
/// none.
std::optional<std::vector<PlacedMove>> findJoin(const PieceMoves& moves, const JoinRequest& request);

} // namespace levelweft
