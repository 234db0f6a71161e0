#pragma once

#include "core/model/space/grid.h"

namespace levelweft {

/// A walkable surface that a floor provides in one cell, in a level seen from above.
struct Tread {
    enum Kind : std::uint8_t {
        /// A floor whose exact shape is unknown, so it may also serve as a step.
        Plain,
        /// A model that is flat here.
        Slab,
        /// A model that rises here, as `edges` says.
        Slope,
    };

    Cell cell;
    float height = 0;
    Kind kind = Plain;
    /// A bit for each heading in which a track piece's road does not go on.
    std::uint8_t closedSides = 0;
    /// By heading: how much higher than the middle that edge of the cell is.
    std::array<float, 4> edges{};
};

/// The effect of a wall on one cell, in a level seen from above.
struct Obstacle {
    /// Each side of a cell can be crossed along three parallel lanes, and is closed only when all three are
    /// blocked.
    static constexpr int lanesPerSide = 3;
    static constexpr unsigned lanesOf(int heading) { return 7U << heading * lanesPerSide; }

    Cell cell;
    /// The wall blocks a player whose feet are above `from` and below `to`.
    float from = 0;
    float to = 0;
    /// The height of the wall's foot, and how much lower the wall reaches if there is no floor at that
    /// height. A tall box that rests on nothing was most likely positioned by its middle, as in game engines.
    float base = 0;
    float extraDepth = 0;
    /// A bit for each lane that the wall blocks. If it is 0, the wall fills the whole cell.
    std::uint16_t lanes = 0;
};

} // namespace levelweft
