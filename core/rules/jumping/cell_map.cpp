#include "core/rules/jumping/cell_map.h"

namespace levelweft {
namespace {

unsigned flagOfOccupant(Role role) {
    switch (role) {
    case Role::Hazard:
        return CellMap::Hazard;
    case Role::Door:
    case Role::Gate:
        return CellMap::Lock;
    case Role::Ladder:
        return CellMap::Ladder;
    case Role::Spring:
        return CellMap::Spring;
    default:
        return actsOnTouch(role) ? CellMap::Trigger : 0;
    }
}

} // namespace

unsigned CellMap::flagsOfEach(const CellRange& cells) {
    unsigned all = 0;
    cells.forEach([&](Cell cell) { all |= flags(cell); });
    return all;
}

void CellMap::fill(Chunk& chunk, const CellRange& cells) {
    Bodies& bodies = field_.bodies();
    Cells filled;
    for (const ObjectId id : bodies.near(cells)) {
        const Object& object = field_.level().objects[id];
        const Role role = bodies.prefabOf(object).role;
        if (role == Role::Solid || role == Role::Barrier || role == Role::OneWay) {
            enterShape(chunk, cells, object, role);
        } else if (role == Role::Enemy && cells.contains(field_.grid().cellOf(object.position))) {
            chunk.enemies.push_back(id);
        } else if (const unsigned flag = flagOfOccupant(role); flag != 0) {
            filled.clear();
            bodies.addCellsFilled(object, cells, filled);
            for (const Cell cell : filled) {
                chunk.flags[Chunks::slotOf(cell)] |= flag;
                chunk.occupants.push_back({id, role, static_cast<std::uint16_t>(Chunks::slotOf(cell))});
            }
        }
    }
    sortBySlot(chunk.occupants);
    std::ranges::sort(chunk.enemies);
    enterMovers(chunk, cells);
}

void CellMap::enterShape(Chunk& chunk, const CellRange& cells, const Object& object, Role role) {
    parts_.clear();
    field_.bodies().addParts(object, cells, parts_);
    for (const auto& [cell, mask] : parts_) {
        const int slot = Chunks::slotOf(cell);
        if (role == Role::OneWay) {
            chunk.ledges.resize(Playfield::chunkCells);
            chunk.ledges[slot] |= mask & ~(mask >> 8);
            chunk.flags[slot] |= Ledge;
        } else if (mask == wholeCell) {
            chunk.flags[slot] |= Solid;
        } else {
            chunk.masks.resize(Playfield::chunkCells);
            chunk.masks[slot] |= mask;
            chunk.flags[slot] |= Partial;
        }
    }
}

void CellMap::enterMovers(Chunk& chunk, const CellRange& cells) const {
    // A body in this chunk may reach a few cells into the next.
    const CellRange near = cells.grown(4);
    for (int mover = 0; mover < movers_.count(); ++mover) {
        for (const CellRange& swept : movers_.sweepOf(mover)) {
            if (swept.touches(near)) {
                addOnce(chunk.movers, mover);
                swept.within(cells).forEach(
                    [&](Cell cell) { chunk.flags[Chunks::slotOf(cell)] |= MoverPath; });
            }
        }
    }
}

} // namespace levelweft
