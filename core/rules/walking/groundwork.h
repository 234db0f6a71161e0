#pragma once

#include "core/rules/playfield/playfield.h"

namespace levelweft {

class Ground;

/// What there is to stand on besides floors, in a level that is seen from above. It follows from what is
/// under the spawn.
struct Groundwork {
    std::shared_ptr<const Ground> terrain;
    /// The height of the ground that is everywhere. With none, a cell without floor, terrain or piece is a
    /// hole.
    std::optional<float> flatGround;
    /// Where the spawn stands on a block, those whose middle is no higher than that one's are ground, not
    /// walls.
    float topOfGroundBlocks = -std::numeric_limits<float>::infinity();
    /// How far the spawn hovers above what it stands on, as everything does on a track.
    float lift = 0;
};

/// `needsFloors` leaves holes whatever the spawn stands on.
Groundwork groundworkOf(Playfield& field, bool needsFloors);

/// How far above its floor a piece may be.
inline float reachOfPieces(const Grid& grid) {
    return static_cast<float>(std::max(0.95 * grid.cellSize, 1.5));
}

/// How far a piece may be sunk into its floor.
inline float sinkOfPieces(const Grid& grid) {
    return static_cast<float>(0.45 * grid.cellSize);
}

} // namespace levelweft
