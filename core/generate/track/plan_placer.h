#pragma once

#include "core/generate/track/track_plan.h"
#include "core/model/recipe_state.h"

namespace levelweft {

/// Converts a plan's pieces to the level's cells and units, before they are lifted onto the ground.
class PlanPlacer {
public:
    PlanPlacer(const TrackPlan& plan, const RecipeState& state);

    const PieceMove& moveOf(const PlannedPiece& piece) const { return moves_[piece.move]; }
    RoadEnd inLevel(const RoadEnd& own) const;
    PiecePlace placeOf(const PlannedPiece& piece) const {
        return moveOf(piece).placeAfter(inLevel(piece.from));
    }
    Object objectOf(const PlannedPiece& piece) const { return moveOf(piece).shape->objectAt(placeOf(piece)); }
    /// The own cells that the piece takes up.
    Cells bodyOf(const PlannedPiece& piece) const;

    /// Whether the designer has taken the piece away, or replaced it. `pins` must be sorted.
    bool isPinnedOut(const PlannedPiece& piece, const Pins& pins) const;
    /// Pins all the cells of the pieces that are `isPinnedOut` on every layer, so that no new coin is left in
    /// the air there.
    void widen(Pins& pins) const;
    /// Removes the pins that would drop pieces of a new plan. The plan avoids pinned cells, but a piece's
    /// position may lie just outside the cells that it takes up.
    void unpinPieces(Pins& pins) const;

private:
    /// The own cell that contains the position of the piece's object.
    Cell pivotOf(const PlannedPiece& piece) const;
    const QString& layerOf(const PlannedPiece& piece) const;

    const TrackPlan& plan_;
    const RecipeState& state_;
    PieceMoves moves_;
};

} // namespace levelweft
