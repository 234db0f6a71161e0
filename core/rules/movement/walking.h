#pragma once

#include "core/rules/playfield/playfield.h"

namespace levelweft {

/// Where a top-down or track player is: a cell and, on a track, the tile's height.
struct Footing {
    Cell cell;
    float height = 0;

    bool operator==(const Footing&) const = default;
};

struct Stride {
    Footing to;
    /// How many cells it went: 0 when it was blocked, and more than 1 over a gap.
    int length = 0;
};

/// The footing for a player put down at `position`, or why there is none.
Result<Footing> footingAt(Playfield& field, Vec3 position);

/// Whether a wall, a thin wall or the edge of a top-down level is on one side of a cell.
bool isWalledOff(Playfield& field, Cell from, int heading);

/// The rule of top-down and track movement: one step out of a cell, and whatever happens on arrival. A step
/// off a track is a fall, unless `jumping` carries it over a gap.
Stride stride(Playfield& field, Footing from, int heading, bool jumping, Inventory& inventory,
              Events& events);

} // namespace levelweft
