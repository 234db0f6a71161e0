#pragma once

#include "core/model/palette/palette.h"

namespace levelweft {

struct PieceGuess {
    /// The guessed piece. Its buttons have no keys yet.
    TrackPiece piece;
    /// Whether a road was found between curbs or barriers. If not, the guess is only a starting point for the
    /// designer.
    bool isSure = false;
};

/// Where a track would enter and leave a prefab, by the shape of its model or else the size of its picture.
/// `likelyCellSize` is tried first.
PieceGuess guessPiece(const Prefab& prefab, double likelyCellSize);

/// The height of the model's surface under a point, both in cells of this size. 0 where there is none.
double surfaceHeightOf(const Prefab& prefab, QPointF point, double cellSize);

/// A name for the way from one end to another, such as "Corner Left".
QString wayName(const Prefab& prefab, const TrackPiece& piece, int enter, int leave);
/// A button for each way through the piece that lays something different. A fork goes straight on if it can.
std::vector<TrackButton> suggestedButtons(const Prefab& prefab, const TrackPiece& piece);

/// The way from one end of a piece to another, as seen on coming in. A straight of one cell advances by 1.
struct PieceWay {
    int advance = 1;
    int sideways = 0;
    /// Quarter turns clockwise.
    int turn = 0;
    /// In cells.
    double rise = 0;

    auto operator<=>(const PieceWay&) const = default;
};
PieceWay wayBetween(const TrackEnd& enter, const TrackEnd& leave);
/// The inverse of `wayBetween`.
TrackEnd endReachedBy(const TrackEnd& enter, const PieceWay& way);

} // namespace levelweft
