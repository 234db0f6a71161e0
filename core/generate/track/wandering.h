#pragma once

#include "core/base/random.h"
#include "core/generate/track/track_plan.h"

#include <unordered_set>

namespace levelweft {

/// A run of pieces that may go wherever there is room.
struct WanderRequest {
    RoadEnd from;
    int length = 0;
    /// The fractions of the pieces that turn and that slope.
    double turns = 0;
    double climbs = 0;
    int gaps = 0;
    int portals = 0;
    /// Whether the run stays above and to the right of cell 0,0.
    bool staysInCorner = false;
};

/// Whether the generator may use the move: it does not fork, and its weight is above 0.
bool isGeneratedWith(const PieceMove& move);

/// Lays the run on cells that are not in `taken`, and adds its cells to that set. The run is shorter than
/// requested only if it cannot find a way out.
std::vector<PlannedPiece> wander(const PieceMoves& moves, const WanderRequest& request,
                                 std::unordered_set<Cell>& taken, Random& random);

/// The cells that a piece keeps others out of: its own, and the empty ones that are crossed after it.
Cells cellsClaimedBy(const PlannedPiece& piece, const PieceMoves& moves);

} // namespace levelweft
