#include "core/rules/movement/walking.h"

namespace levelweft {

Result<Footing> footingAt(Playfield& field, Vec3 position) {
    Footing footing{field.grid().cellOf(position)};
    if (field.movement() == Movement::Track) {
        const Occupant* tile = field.tileUnder(position);
        if (!tile) {
            return fail("is not on a track tile");
        }
        footing.height = tile->height;
    }
    if (field.cells().flags(footing.cell) & CellMap::Solid) {
        return fail("is inside a wall");
    }
    if (field.isDeadly(footing.cell, footing.height)) {
        return fail("is on a hazard");
    }
    return footing;
}

bool isWalledOff(Playfield& field, Cell from, int heading) {
    const Cell to = from + headings[heading];
    const unsigned ahead = field.cells().flags(to);
    const unsigned edge = heading % 2 == 0 ? CellMap::WallOnSouth : CellMap::WallOnWest;
    return (ahead & CellMap::Solid) || ((heading < 2 ? ahead : field.cells().flags(from)) & edge) ||
           (field.movement() == Movement::TopDown && !field.isInBounds(to));
}

Stride stride(Playfield& field, Footing from, int heading, bool jumping, Inventory& inventory,
              Events& events) {
    if (isWalledOff(field, from.cell, heading)) {
        return {from};
    }
    Stride step{{from.cell + headings[heading], from.height}, 1};
    Footing& to = step.to;
    if (field.movement() == Movement::Track) {
        const Occupant* tile = field.tileNear(to.cell, from.height);
        for (; !tile && jumping && step.length <= field.level().rules.trackGap &&
               !isWalledOff(field, to.cell, heading);
             ++step.length) {
            if (field.isBarred(to.cell, from.height, inventory, events, false)) {
                return {from};
            }
            to.cell = to.cell + headings[heading];
            tile = field.tileNear(to.cell, from.height);
        }
        if (!tile) {
            events.died = true;
            return step;
        }
        to.height = tile->height;
    }
    if (!(field.cells().flags(to.cell) & CellMap::eventful)) {
        return step;
    }
    if (field.isBarred(to.cell, to.height, inventory, events)) {
        return {from};
    }
    events.died = field.isDeadly(to.cell, to.height);
    if (events.died) {
        return step;
    }
    field.touch(to.cell, to.height, inventory, events);
    if (const auto twin = events.exit ? std::nullopt : field.portalFrom(to.cell, to.height)) {
        // A portal whose other end is in a wall, behind a closed door or over nothing does not work.
        const Result<Footing> arrival = footingAt(field, field.level().objects[*twin].position);
        if (arrival && !field.isBarred(arrival->cell, arrival->height, inventory, events, false)) {
            to = *arrival;
            events.teleported = true;
            field.touch(to.cell, to.height, inventory, events);
        }
    }
    return step;
}

} // namespace levelweft
