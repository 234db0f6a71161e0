#pragma once

#include <QPointF>
#include <QString>

#include <vector>

namespace levelweft {

/// A place where the track enters or leaves a piece: the middle of a cell's edge. It is measured in cells
/// from the prefab's position, as the prefab lies when it is newly placed.
struct TrackEnd {
    /// The end's X and Z.
    QPointF at;
    double height = 0;
    /// The way out of the piece, as an index of `headings`.
    int heading = 0;

    bool operator==(const TrackEnd&) const = default;
};

/// One way to lay a piece. A corner has two: entered at one end it turns left, and at the other right.
struct TrackButton {
    QString name;
    /// As QKeySequence spells it; may be empty.
    QString key;
    /// Indexes of the piece's ends.
    int enter = 0;
    int leave = 1;

    bool operator==(const TrackButton&) const = default;
};

/// What makes a prefab a piece of track. `PieceShape` works out the cells that follow from it.
struct TrackPiece {
    static constexpr int mostEnds = 8;
    /// How many cells an end may lie from the prefab's position.
    static constexpr int farthestEnd = 32;

    /// A piece has two or more ends, a whole number of cells apart. Other prefabs have none.
    std::vector<TrackEnd> ends;
    std::vector<TrackButton> buttons;
    /// The cell size that its model was made for; 0 for a piece that is drawn to fit any.
    double cellSize = 0;
    /// How likely the track recipe is to choose this piece over others of its kind. At 0 it is laid only by
    /// hand.
    double weight = 1;

    bool exists() const { return !ends.empty(); }
    bool operator==(const TrackPiece&) const = default;
};

} // namespace levelweft
