#pragma once

#include <cstdint>

namespace levelweft {

/// All movement is in whole units and whole ticks, so it is the same on every machine and at every frame
/// rate.
constexpr int ticksPerSecond = 60;
constexpr int unitsPerCell = 64;
/// The side of one of a cell's 8 x 8 parts. Every surface of a platformer lies on a multiple of it.
constexpr int unitsPerPart = 8;
/// Units per tick.
constexpr int fullSpeed = 8;
constexpr int ticksPerCell = unitsPerCell / fullSpeed;

/// What the player is holding during one tick.
struct Input {
    /// Along the plane's axes, each from `-fullSpeed` to `fullSpeed`.
    std::int8_t u = 0;
    std::int8_t v = 0;
    bool jump = false;
};

} // namespace levelweft
