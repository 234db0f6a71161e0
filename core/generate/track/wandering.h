#pragma once

#include "core/base/random.h"
#include "core/generate/track/track_plan.h"

#include <unordered_set>

namespace levelweft {

/// A run of pieces that may go wherever there is room.
struct WanderRequest {
    RoadEnd from;
    int length = 0;
    /// The shares of pieces that turn and that slope.
    double turns = 0;
    double climbs = 0;
    int gaps = 0;
    int portals = 0;
    /// Whether it stays above and to the right of cell 0,0.
    bool staysInCorner = false;
};

/// Whether a track is generated with it: it does not fork, and is not for laying by hand.
bool isGeneratedWith(const PieceMove& move);

/// Lays the run on cells that are not `taken`, and adds its own to those. It is shorter than was asked only
/// where it cannot find a way out.
std::vector<PlannedPiece> wander(const PieceMoves& moves, const WanderRequest& request,
                                 std::unordered_set<Cell>& taken, Random& random);

/// The cells that a piece keeps others out of: its own, and the empty ones that are crossed after it.
Cells cellsClaimedBy(const PlannedPiece& piece, const PieceMoves& moves);

} // namespace levelweft
