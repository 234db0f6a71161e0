#include "core/rules/world/world.h"

#include "core/base/decimal.h"
#include "core/model/coverage.h"

#include <cmath>

namespace levelweft {
namespace {

/// Blocks that the spawn stands on top of are the ground, and so is everything as low as they are.
float groundLevelOf(const Level& level, const SpatialIndex& index, const Palette& palette, const Cast& cast) {
    float ground = -std::numeric_limits<float>::infinity();
    if (cast.spawns.empty() || level.grid.plane != Plane::XZ) {
        return ground;
    }
    const Vec3 spawn = level.objects[cast.spawns.front()].position;
    for (const ObjectId id : index.covering(level.grid.pointOf(spawn))) {
        const Object& below = level.objects[id];
        const double slack = level.grid.cellSize / 20;
        if (topOf(level.grid, below) <= spawn.y + slack &&
            palette.describe(below.prefab).role == Role::Solid) {
            ground = std::max(ground, typedValue(topOf(level.grid, below) + slack));
        }
    }
    return ground;
}

} // namespace

World::World(Level level, SpatialIndex index, const Palette& palette, Cast cast, Movement movement)
    : level_(std::move(level)), index_(std::move(index)), cast_(std::move(cast)), movement_(movement),
      cells_(level_, index_, palette, movement, groundLevelOf(level_, index_, palette, cast_)) {}

void World::extendBounds(const Area& area) {
    const Area all = area.united(Area::spanning(grid().centerOf(cast_.low), grid().centerOf(cast_.high)));
    cast_.low = grid().cellAt({all.left, all.bottom});
    cast_.high = grid().cellAt({all.right, all.top});
}

bool World::standsAt(const Thing& thing, float tileHeight) const {
    const double above = thing.height - tileHeight;
    return movement_ != Movement::Track ||
           (above >= -0.45 * grid().cellSize && above < std::max(0.95 * grid().cellSize, 1.5));
}

bool World::isBarred(Cell cell, float height, Inventory& inventory, Events& events, bool pushing) {
    if (!(cells_.flags(cell) & CellMap::Lock)) {
        return false;
    }
    events.dependsOnInventory = true;
    const Cast::Part* smallDoor = nullptr;
    for (const Thing& thing : cells_.things(cell)) {
        if (thing.role == Role::Solid && standsAt(thing, height)) {
            return true;
        }
        if ((thing.role != Role::Door && thing.role != Role::Gate) || !standsAt(thing, height)) {
            continue;
        }
        const Cast::Part& part = cast_.parts.at(thing.id);
        if (inventory.has(part.channel) || inventory.has(part.flag)) {
            continue;
        }
        if (smallDoor || !pushing || part.flag == part.channel || inventory.smallKeys() <= 0) {
            return events.barred = true;
        }
        smallDoor = &part;
    }
    if (smallDoor) {
        inventory.gain(smallDoor->flag);
        events.gained.push_back(smallDoor->flag);
    }
    return false;
}

void World::touch(Cell cell, float height, Inventory& inventory, Events& events) {
    if (!(cells_.flags(cell) & CellMap::Trigger)) {
        return;
    }
    for (const Thing& thing : cells_.things(cell)) {
        const bool isKey = thing.role == Role::Key || thing.role == Role::Switch;
        if (!standsAt(thing, height)) {
            continue;
        }
        if (thing.role == Role::Exit) {
            events.exit = thing.id;
        } else if (isKey || thing.role == Role::Pickup) {
            events.touched.push_back(thing.id);
        }
        if (isKey) {
            events.dependsOnInventory = true;
            if (const int flag = cast_.parts.at(thing.id).flag; !inventory.has(flag)) {
                inventory.gain(flag);
                events.gained.push_back(flag);
            }
        }
    }
}

bool World::isDeadly(Cell cell, float height) {
    return (cells_.flags(cell) & CellMap::Hazard) &&
           std::ranges::any_of(cells_.things(cell), [&](const Thing& thing) {
               return thing.role == Role::Hazard && standsAt(thing, height);
           });
}

std::optional<ObjectId> World::portalFrom(Cell cell, float height) {
    if (cells_.flags(cell) & CellMap::Trigger) {
        for (const Thing& thing : cells_.things(cell)) {
            if (thing.role == Role::Portal && standsAt(thing, height) && cast_.twins.contains(thing.id)) {
                return cast_.twins.at(thing.id);
            }
        }
    }
    return std::nullopt;
}

const Thing* World::tileNear(Cell cell, float height) {
    const Thing* nearest = nullptr;
    double rise = grid().cellSize * 1.01;
    for (const Thing& thing : cells_.things(cell)) {
        if (thing.role == Role::Floor && std::abs(thing.height - height) < rise) {
            nearest = &thing;
            rise = std::abs(thing.height - height);
        }
    }
    return nearest;
}

const Thing* World::tileUnder(Vec3 position) {
    const Thing* highest = nullptr;
    for (const Thing& thing : cells_.things(grid().cellOf(position))) {
        const bool isBelow = thing.height <= grid().heightOf(position) + 0.45 * grid().cellSize;
        if (thing.role == Role::Floor && isBelow && (!highest || thing.height > highest->height)) {
            highest = &thing;
        }
    }
    return highest;
}

} // namespace levelweft
