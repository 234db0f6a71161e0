#include "core/rules/playfield/playfield.h"

#include "core/base/decimal.h"
#include "core/model/coverage.h"

#include <cmath>

namespace levelweft {
namespace {

/// Blocks that the spawn stands on top of are the ground, and so is everything as low as they are.
float groundLevelOf(const Level& level, const SpatialIndex& index, const Palette& palette,
                    const RoleIndex& roles) {
    float ground = -std::numeric_limits<float>::infinity();
    if (roles.spawns.empty() || level.grid.plane != Plane::XZ) {
        return ground;
    }
    const Vec3 spawn = level.objects[roles.spawns.front()].position;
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

Playfield::Playfield(Level level, SpatialIndex index, const Palette& palette, RoleIndex roles,
                     Movement movement)
    : level_(std::move(level)), index_(std::move(index)), roles_(std::move(roles)), movement_(movement),
      cells_(level_, index_, palette, movement, groundLevelOf(level_, index_, palette, roles_)) {}

void Playfield::extendBounds(const Area& area) {
    const Area all = area.united(Area::spanning(grid().centerOf(roles_.low), grid().centerOf(roles_.high)));
    roles_.low = grid().cellAt({all.left, all.bottom});
    roles_.high = grid().cellAt({all.right, all.top});
}

bool Playfield::standsAt(const Occupant& occupant, float tileHeight) const {
    const double above = occupant.height - tileHeight;
    return movement_ != Movement::Track ||
           (above >= -0.45 * grid().cellSize && above < std::max(0.95 * grid().cellSize, 1.5));
}

bool Playfield::isBarred(Cell cell, float height, Inventory& inventory, Events& events, bool pushing) {
    if (!(cells_.flags(cell) & CellMap::Lock)) {
        return false;
    }
    events.dependsOnInventory = true;
    const RoleIndex::Part* smallDoor = nullptr;
    for (const Occupant& occupant : cells_.occupants(cell)) {
        if (occupant.role == Role::Solid && standsAt(occupant, height)) {
            return true;
        }
        if ((occupant.role != Role::Door && occupant.role != Role::Gate) || !standsAt(occupant, height)) {
            continue;
        }
        const RoleIndex::Part& part = roles_.parts.at(occupant.id);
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

void Playfield::touch(Cell cell, float height, Inventory& inventory, Events& events) {
    if (!(cells_.flags(cell) & CellMap::Trigger)) {
        return;
    }
    for (const Occupant& occupant : cells_.occupants(cell)) {
        const bool isKey = occupant.role == Role::Key || occupant.role == Role::Switch;
        if (!standsAt(occupant, height)) {
            continue;
        }
        if (occupant.role == Role::Exit) {
            events.exit = occupant.id;
        } else if (isKey || occupant.role == Role::Pickup) {
            events.touched.push_back(occupant.id);
        }
        if (isKey) {
            events.dependsOnInventory = true;
            if (const int flag = roles_.parts.at(occupant.id).flag; !inventory.has(flag)) {
                inventory.gain(flag);
                events.gained.push_back(flag);
            }
        }
    }
}

bool Playfield::isDeadly(Cell cell, float height) {
    return (cells_.flags(cell) & CellMap::Hazard) &&
           std::ranges::any_of(cells_.occupants(cell), [&](const Occupant& occupant) {
               return occupant.role == Role::Hazard && standsAt(occupant, height);
           });
}

std::optional<ObjectId> Playfield::portalFrom(Cell cell, float height) {
    if (cells_.flags(cell) & CellMap::Trigger) {
        for (const Occupant& occupant : cells_.occupants(cell)) {
            if (occupant.role == Role::Portal && standsAt(occupant, height) &&
                roles_.twins.contains(occupant.id)) {
                return roles_.twins.at(occupant.id);
            }
        }
    }
    return std::nullopt;
}

const Occupant* Playfield::tileNear(Cell cell, float height) {
    const Occupant* nearest = nullptr;
    double rise = grid().cellSize * 1.01;
    for (const Occupant& occupant : cells_.occupants(cell)) {
        if (occupant.role == Role::Floor && std::abs(occupant.height - height) < rise) {
            nearest = &occupant;
            rise = std::abs(occupant.height - height);
        }
    }
    return nearest;
}

const Occupant* Playfield::tileUnder(Vec3 position) {
    const Occupant* highest = nullptr;
    for (const Occupant& occupant : cells_.occupants(grid().cellOf(position))) {
        const bool isBelow = occupant.height <= grid().heightOf(position) + 0.45 * grid().cellSize;
        if (occupant.role == Role::Floor && isBelow && (!highest || occupant.height > highest->height)) {
            highest = &occupant;
        }
    }
    return highest;
}

} // namespace levelweft
