#include "core/rules/playfield/playfield.h"

#include "core/rules/jumping/jumping_field.h"
#include "core/rules/walking/walking_field.h"

namespace levelweft {

std::unique_ptr<Playfield> Playfield::of(FieldSource source) {
    const Movement movement = movementOf(source.level, source.palette);
    if (movement == Movement::Platformer) {
        return std::make_unique<JumpingField>(std::move(source));
    }
    return std::make_unique<WalkingField>(std::move(source), movement);
}

Playfield::Playfield(FieldSource source, Movement movement)
    : movement_(movement), source_(std::move(source)),
      bodies_(source_.level, source_.index, source_.palette, source_.roles.shaped),
      bounds_{source_.roles.low, source_.roles.high} {
    extendBounds(bodies_.shapedArea());
    if (source_.start) {
        extendBounds(Area::around(grid().pointOf(*source_.start), 0));
    }
}

void Playfield::extendBounds(const Area& area) {
    bounds_ = CellRange::of(
        grid(), area.united(Area::spanning(grid().centerOf(bounds_.low), grid().centerOf(bounds_.high))));
}

bool Playfield::isSparse() const {
    return bounds_.count() > std::max(1e6, 4.0 * static_cast<double>(level().objects.count()));
}

bool Playfield::isBarred(Occupants occupants, Inventory& inventory, Events& events, bool pushing) const {
    const RoleIndex::KeyOrLock* smallDoor = nullptr;
    for (const Occupant& occupant : occupants) {
        if (occupant.role != Role::Door && occupant.role != Role::Gate) {
            continue;
        }
        const RoleIndex::KeyOrLock& keyOrLock = roles().keysAndLocks.at(occupant.id);
        addOnce(events.consulted, keyOrLock.channel);
        addOnce(events.consulted, keyOrLock.flag);
        if (inventory.has(keyOrLock.channel) || inventory.has(keyOrLock.flag)) {
            continue;
        }
        if (smallDoor || !pushing || keyOrLock.flag == keyOrLock.channel || inventory.smallKeys() <= 0) {
            addOnce(events.closedLocks, occupant.id);
            return true;
        }
        smallDoor = &keyOrLock;
    }
    if (smallDoor) {
        inventory.gain(smallDoor->flag);
        events.gained.push_back(smallDoor->flag);
    }
    return false;
}

void Playfield::touch(Occupants occupants, Inventory& inventory, Events& events) const {
    const auto gain = [&](int flag) {
        addOnce(events.consulted, flag);
        if (!inventory.has(flag)) {
            inventory.gain(flag);
            events.gained.push_back(flag);
        }
    };
    for (const Occupant& occupant : occupants) {
        const bool isKey = occupant.role == Role::Key || occupant.role == Role::Switch;
        if (occupant.role == Role::Exit) {
            events.exit = occupant.id;
        } else if ((isKey || occupant.role == Role::Pickup) &&
                   (events.touched.empty() || events.touched.back() != occupant.id)) {
            events.touched.push_back(occupant.id);
        }
        if (isKey) {
            const RoleIndex::KeyOrLock& keyOrLock = roles().keysAndLocks.at(occupant.id);
            gain(keyOrLock.flag);
            if (!roles().channels[keyOrLock.channel].isSmall) {
                gain(keyOrLock.channel);
            }
        }
    }
}

std::optional<Vec3> Playfield::portalAmong(Occupants occupants) const {
    for (const Occupant& occupant : occupants) {
        if (occupant.role == Role::Portal && roles().twins.contains(occupant.id)) {
            return level().objects[roles().twins.at(occupant.id)].position;
        }
    }
    return std::nullopt;
}

void sortBySlot(std::vector<Occupant>& occupants) {
    const auto order = [](const Occupant& occupant) { return std::pair(occupant.slot, occupant.id); };
    std::ranges::sort(occupants, {}, order);
    // An object made of several shapes may have been added to the same slot twice.
    occupants.erase(std::ranges::unique(occupants, {}, order).begin(), occupants.end());
}

} // namespace levelweft
