#pragma once

#include "core/rules/playfield/playfield.h"

namespace levelweft {

class Ground;

/// What the player can stand on apart from floor objects, in a level seen from above. It is inferred from
/// what lies under the spawn.
struct BaseGround {
    std::shared_ptr<const Ground> terrain;
    /// The height of an implied flat ground under the whole level. Without one, a cell with no floor, terrain
    /// or piece is a hole.
    std::optional<float> flatGround;
    /// If the spawn stands on a solid block, blocks whose `topOf` is at most this count as ground and not as
    /// walls.
    float topOfGroundBlocks = -std::numeric_limits<float>::infinity();
    /// How far the spawn hovers above what it stands on, as everything does on a track.
    float lift = 0;
};

/// With `needsFloors` there is never any terrain or flat ground, whatever the spawn stands on.
BaseGround baseGroundOf(Playfield& field, bool needsFloors);

/// How far above a floor a piece, such as a key or a door, may be and still belong to it.
inline float mostHeightAboveFloor(const Grid& grid) {
    return static_cast<float>(std::max(0.95 * grid.cellSize, 1.5));
}

/// How far a piece may be sunk into its floor.
inline float mostDepthInFloor(const Grid& grid) {
    return static_cast<float>(0.45 * grid.cellSize);
}

} // namespace levelweft
