#include "core/rules/movement/walking.h"

namespace levelweft {

Result<Footing> footingAt(World& world, Vec3 position) {
    Footing footing{world.grid().cellOf(position)};
    if (world.movement() == Movement::Track) {
        const Thing* tile = world.tileUnder(position);
        if (!tile) {
            return fail("is not on a track tile");
        }
        footing.height = tile->height;
    }
    if (world.cells().flags(footing.cell) & CellMap::Solid) {
        return fail("is inside a wall");
    }
    if (world.isDeadly(footing.cell, footing.height)) {
        return fail("is on a hazard");
    }
    return footing;
}

bool isWalledOff(World& world, Cell from, int heading) {
    const Cell to = from + headings[heading];
    const unsigned ahead = world.cells().flags(to);
    const unsigned edge = heading % 2 == 0 ? CellMap::WallOnSouth : CellMap::WallOnWest;
    return (ahead & CellMap::Solid) || ((heading < 2 ? ahead : world.cells().flags(from)) & edge) ||
           (world.movement() == Movement::TopDown && !world.isInBounds(to));
}

Stride stride(World& world, Footing from, int heading, bool jumping, Inventory& inventory, Events& events) {
    if (isWalledOff(world, from.cell, heading)) {
        return {from};
    }
    Stride step{{from.cell + headings[heading], from.height}, 1};
    Footing& to = step.to;
    if (world.movement() == Movement::Track) {
        const Thing* tile = world.tileNear(to.cell, from.height);
        for (; !tile && jumping && step.length <= world.level().rules.trackGap &&
               !isWalledOff(world, to.cell, heading);
             ++step.length) {
            if (world.isBarred(to.cell, from.height, inventory, events, false)) {
                return {from};
            }
            to.cell = to.cell + headings[heading];
            tile = world.tileNear(to.cell, from.height);
        }
        if (!tile) {
            events.died = true;
            return step;
        }
        to.height = tile->height;
    }
    if (!(world.cells().flags(to.cell) & CellMap::eventful)) {
        return step;
    }
    if (world.isBarred(to.cell, to.height, inventory, events)) {
        return {from};
    }
    events.died = world.isDeadly(to.cell, to.height);
    if (events.died) {
        return step;
    }
    world.touch(to.cell, to.height, inventory, events);
    if (const auto twin = events.exit ? std::nullopt : world.portalFrom(to.cell, to.height)) {
        // A portal whose other end is in a wall, behind a closed door or over nothing does not work.
        const Result<Footing> arrival = footingAt(world, world.level().objects[*twin].position);
        if (arrival && !world.isBarred(arrival->cell, arrival->height, inventory, events, false)) {
            to = *arrival;
            events.teleported = true;
            world.touch(to.cell, to.height, inventory, events);
        }
    }
    return step;
}

} // namespace levelweft
