#pragma once

#include "core/edit/arranging.h"
#include "core/edit/track/track_map.h"

namespace levelweft {

/// The turn and the shift that take one end to another.
struct EndShift {
    RoadEnd from;
    RoadEnd to;
    Grid grid;

    int turn() const { return (to.heading - from.heading + 4) % 4; }
    Object operator()(const Object& object) const {
        return moved(turn() == 0 ? object : turned(object, grid, grid.centerOf(from.cell), turn() * 90), grid,
                     grid.centerOf(to.cell - from.cell), to.height - from.height);
    }
    RoadEnd operator()(const RoadEnd& end) const {
        return {to.cell + turnedCell(end.cell - from.cell, turn()), end.height + to.height - from.height,
                (end.heading + turn()) % 4};
    }
};

} // namespace levelweft
