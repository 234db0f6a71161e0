#pragma once

#include "core/rules/playfield/cell_map.h"
#include "core/rules/playfield/role_index.h"

namespace levelweft {

/// What happened to the player during a move.
struct Events {
    /// The flags that were set.
    std::vector<int> gained;
    /// Pickups, keys and switches that were touched.
    ObjectIds touched;
    std::optional<ObjectId> exit;
    bool died = false;
    bool teleported = false;
    /// A closed door or gate was in the way.
    bool barred = false;
    /// Whether any of this could have gone otherwise with another inventory.
    bool dependsOnInventory = false;

    void clear() {
        gained.clear();
        touched.clear();
        exit.reset();
        died = teleported = barred = dependsOnInventory = false;
    }
};

/// A level as the rules see it. The checker and the playtest both move through one of these.
class Playfield {
public:
    Playfield(Level level, SpatialIndex index, const Palette& palette, RoleIndex roles, Movement movement);
    Playfield(const Playfield&) = delete;
    Playfield& operator=(const Playfield&) = delete;

    const Level& level() const { return level_; }
    const Grid& grid() const { return level_.grid; }
    const SpatialIndex& index() const { return index_; }
    const RoleIndex& roles() const { return roles_; }
    Movement movement() const { return movement_; }
    CellMap& cells() { return cells_; }

    bool isInBounds(Cell cell) const {
        return cell.u >= roles_.low.u && cell.v >= roles_.low.v && cell.u <= roles_.high.u &&
               cell.v <= roles_.high.v;
    }
    /// Lets the player walk anywhere within `area`, such as a terrain.
    void extendBounds(const Area& area);

    /// Whether a door, a gate or, on a track, a wall keeps the player out of a cell. With `pushing`, a small
    /// key is spent on a small door. `height` is that of the track tile, and means nothing elsewhere.
    bool isBarred(Cell cell, float height, Inventory& inventory, Events& events, bool pushing = true);
    /// Takes the keys, steps on the switches and notes the pickups and the exit in a cell.
    void touch(Cell cell, float height, Inventory& inventory, Events& events);
    bool isDeadly(Cell cell, float height);
    /// The other end of a portal in the cell, if there is one.
    std::optional<ObjectId> portalFrom(Cell cell, float height);

    /// The track tile in a cell that can be stepped onto from `height`: the nearest within one step.
    const Occupant* tileNear(Cell cell, float height);
    /// The track tile that something at `position` stands on.
    const Occupant* tileUnder(Vec3 position);

private:
    bool standsAt(const Occupant& occupant, float tileHeight) const;

    Level level_;
    SpatialIndex index_;
    RoleIndex roles_;
    Movement movement_;
    CellMap cells_;
};

} // namespace levelweft
