#pragma once

#include "core/model/track/piece_shape.h"

#include <memory>

namespace levelweft {

/// The prefabs that are track pieces: the project's own, then those of the starter kit.
std::vector<Prefab> piecesOf(const Palette& palette);
bool isStarterPiece(const Prefab& prefab);
/// Whether the piece can be laid on cells of this size.
bool fitsCells(const Prefab& piece, double cellSize);

/// The pieces that go with `piece`: those for the same cell size, and from the same source, which is the
/// project or the starter kit.
std::vector<Prefab> kitOf(const Prefab& piece, const Palette& palette);

/// What one press of a button lays.
struct PieceMove {
    Name prefab;
    std::shared_ptr<const PieceShape> shape;
    int enter = 0;
    int leave = 1;
    /// How far a plain tile lies above the one before it.
    double step = 0;
    double weight = 1;

    PiecePlace placeAfter(const RoadEnd& end) const;
    RoadEnd endAfter(const RoadEnd& end) const { return placeAfter(end)(shape->ends()[leave]); }
    /// Quarter turns clockwise, from 0 to 3.
    int turn() const { return endAfter({}).heading; }
    double rise() const { return endAfter({}).height; }
    bool forks() const { return !shape->isTile() && shape->ends().size() > 2; }
};

using PieceMoves = std::vector<PieceMove>;

/// One for each button of each piece.
PieceMoves movesOf(const std::vector<Prefab>& pieces, const Grid& grid);
/// Straight, left, right, up and down with a plain tile.
PieceMoves tileMoves(const Prefab& tile, const Grid& grid);

/// An index into a list of `PieceMoves`, and the end that the move is laid against.
struct PlacedMove {
    int move = 0;
    RoadEnd from;
};

/// Whether two heights are the same but for rounding.
inline bool isSameHeight(double height, double other, double cellSize) {
    return std::abs(height - other) <= cellSize / 100;
}

} // namespace levelweft
