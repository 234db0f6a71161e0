#pragma once

#include "core/model/grid.h"

namespace levelweft {

/// What a floor offers to stand on in one cell, seen from above.
struct Tread {
    enum Kind : std::uint8_t {
        /// Says nothing of its shape, so it may stand for a step.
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

/// What a wall does to one cell, seen from above.
struct Obstacle {
    /// Each side of a cell is crossed in three lanes, and is closed when all of them are.
    static constexpr int lanesPerSide = 3;
    static constexpr unsigned lanesOf(int heading) { return 7U << heading * lanesPerSide; }

    Cell cell;
    /// It is in the way of whoever stands above `from` and below `to`.
    float from = 0;
    float to = 0;
    /// The height of its foot, and how much lower it reaches if no floor is there. A tall box that rests on
    /// nothing was most likely placed by its middle, as game engines do.
    float base = 0;
    float sag = 0;
    /// The lanes that it closes. With none, it fills the cell.
    std::uint16_t lanes = 0;
};

} // namespace levelweft
