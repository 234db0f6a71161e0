#pragma once

#include "core/rules/movement/move_graph.h"

namespace levelweft {

/// What a platformer's player can do from one spot.
struct JumpPreview {
    /// The box that the player fills there; empty if there is no room.
    Area player;
    /// The longest jump to each side and the one straight up, and the same with a second jump.
    std::vector<Trail> jumps;
};

JumpPreview previewJumps(const Level& level, const SpatialIndex& index, const Palette& palette, Cell cell);

} // namespace levelweft
