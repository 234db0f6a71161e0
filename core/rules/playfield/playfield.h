#pragma once

#include "core/model/space/spatial_index.h"
#include "core/rules/bodies/bodies.h"
#include "core/rules/movement/input.h"
#include "core/rules/playfield/events.h"
#include "core/rules/playfield/role_index.h"

#include <span>

namespace levelweft {

class MoveGraph;
struct Inspection;
struct Problem;

/// An object that does something to a player who is in its place.
struct Occupant {
    ObjectId id = 0;
    Role role = Role::Decor;
    /// The index of the object's place within its chunk.
    std::uint16_t slot = 0;
};

using Occupants = std::span<const Occupant>;

constexpr bool actsOnTouch(Role role) {
    return role == Role::Exit || role == Role::Pickup || role == Role::Key || role == Role::Switch ||
           role == Role::Portal;
}

/// Where someone stands: a cell and, seen from above, a height.
struct Footing {
    Cell cell;
    float height = 0;

    bool operator==(const Footing&) const = default;
};

/// The player of a playtest.
class Player {
public:
    virtual ~Player() = default;

    /// Advances the player by one tick.
    virtual void step(Input input, Inventory& inventory, Events& events) = 0;
    /// Returns the player to the starting position.
    virtual void restart() = 0;
    /// The position on the working plane, in cells.
    virtual QPointF point() const = 0;
    /// The height above the working plane, in world units.
    virtual double height() const { return 0; }
    /// The size at which to draw the player, as a multiple of the default size.
    virtual QSizeF scale() const { return {1, 1}; }
};

/// What a playfield is made from.
struct FieldSource {
    Level level;
    /// Must be up to date with `level`.
    SpatialIndex index;
    Palette palette;
    RoleIndex roles;
    /// The level's file, beside which its terrain lies; may be empty.
    QString path;
    /// A starting position other than the spawn. The playfield's bounds are extended to include it.
    std::optional<Vec3> start;
    /// Lets the player walk on past the edge of a terrain that has no end.
    bool mayRoam = false;
};

/// A level as the rules see it. The checker and the playtest both move through one of these. What keys, doors
/// and portals do is here; each way of moving is a subclass.
class Playfield {
public:
    /// Chunks of this many cells a side are filled in as they are visited, so that cost follows what the
    /// player can reach.
    static constexpr int chunkBits = 4;
    static constexpr int chunkSide = 1 << chunkBits;
    static constexpr int chunkCells = chunkSide * chunkSide;

    /// The playfield for the level's movement.
    static std::unique_ptr<Playfield> of(FieldSource source);

    Playfield(const Playfield&) = delete;
    Playfield& operator=(const Playfield&) = delete;
    virtual ~Playfield() = default;

    const FieldSource& source() const { return source_; }
    const Level& level() const { return source_.level; }
    const Grid& grid() const { return source_.level.grid; }
    const SpatialIndex& index() const { return source_.index; }
    const RoleIndex& roles() const { return source_.roles; }
    Movement movement() const { return movement_; }
    Bodies& bodies() { return bodies_; }
    /// The cells that the level covers.
    const CellRange& bounds() const { return bounds_; }
    /// Whether `bounds` contains far more cells than the level has objects.
    bool isSparse() const;

    /// Makes the graph of moves that the checker searches.
    virtual std::unique_ptr<MoveGraph> makeGraph() = 0;
    /// A player put down at `position`, or why none can be there.
    virtual Result<std::unique_ptr<Player>> playerAt(Vec3 position) = 0;
    /// Adds the likely cause, its position and a fix to a "no route" problem, as far as they can be found.
    /// `Analysis::scratch` must hold what can be reached with every door open.
    virtual void explainNoRoute(const Inspection& inspection, Problem& problem) = 0;
    /// The reason that the level cannot be checked at all, such as a terrain file that cannot be read.
    virtual std::optional<Error> whyUnprovable() const { return std::nullopt; }

    /// Whether the level has floors and no walls, as a track has, but its spawn is on none of them.
    bool startsOffItsFloors() const { return startsOffItsFloors_; }

    /// The enemies that were placed in the chunk that holds `cell`.
    virtual const ObjectIds& enemiesNear(Cell cell) = 0;
    virtual Footing footingAt(Vec3 position) = 0;
    /// Where one step takes an enemy. Empty if the way is blocked: enemies never pass a door or walk off an
    /// edge.
    virtual std::optional<Footing> enemyStep(Footing from, int heading) = 0;
    /// The objects that move by themselves, and where they are at a tick.
    virtual std::vector<std::pair<ObjectId, Vec3>> movingObjects(int /*tick*/) { return {}; }

    /// Whether a door or a gate keeps the player out. With `pushing`, a small key is spent on a small door.
    bool isBarred(Occupants occupants, Inventory& inventory, Events& events, bool pushing) const;
    /// Takes the keys, steps on the switches and notes the pickups and the exit.
    void touch(Occupants occupants, Inventory& inventory, Events& events) const;
    /// The destination of a paired portal among `occupants`, if there is one.
    std::optional<Vec3> portalAmong(Occupants occupants) const;

protected:
    Playfield(FieldSource source, Movement movement);

    void extendBounds(const Area& area);

    Movement movement_;
    bool startsOffItsFloors_ = false;

private:
    FieldSource source_;
    Bodies bodies_;
    CellRange bounds_;
};

/// The chunks of a map that have been filled in, by the cells that they hold. A `Chunk` has a `corner`.
template <class Chunk>
class ChunkTable {
public:
    static int slotOf(Cell cell) {
        return (cell.v & (Playfield::chunkSide - 1)) * Playfield::chunkSide +
               (cell.u & (Playfield::chunkSide - 1));
    }
    static Cell cellOf(const Chunk& chunk, unsigned slot) {
        return chunk.corner + Cell{static_cast<int>(slot % Playfield::chunkSide),
                                   static_cast<int>(slot % Playfield::chunkCells / Playfield::chunkSide)};
    }

    /// The chunk that contains `cell`. `fill(chunk, cells)` is called the first time that a chunk is needed.
    /// This runs in every tick of every jump that is tried, and the platformer's time budget needs it
    /// inlined.
    template <class Fill>
    [[gnu::always_inline]] const Chunk& at(Cell cell, const Fill& fill) {
        const Cell corner{cell.u & -Playfield::chunkSide, cell.v & -Playfield::chunkSide};
        const Chunk*& recent =
            recent_[(cell.v >> Playfield::chunkBits & 63) * 64 + (cell.u >> Playfield::chunkBits & 63)];
        if (!recent || recent->corner.u != corner.u || recent->corner.v != corner.v) {
            recent = &find(corner, fill);
        }
        return *recent;
    }

private:
    template <class Fill>
    [[gnu::noinline]] const Chunk& find(Cell corner, const Fill& fill) {
        const auto [entry, isNew] = byCorner_.try_emplace(corner);
        if (isNew) {
            entry->second.corner = corner;
            fill(entry->second, CellRange{corner, corner + Cell{1, 1} * (Playfield::chunkSide - 1)});
        }
        return entry->second;
    }

    std::unordered_map<Cell, Chunk> byCorner_;
    std::array<const Chunk*, 64 * 64> recent_{};
};

/// The occupants of one slot. `occupants` must be sorted with `sortBySlot`.
inline Occupants occupantsIn(const std::vector<Occupant>& occupants, unsigned slot) {
    const auto found = std::ranges::equal_range(occupants, slot, {}, &Occupant::slot);
    return {found.begin(), found.end()};
}

void sortBySlot(std::vector<Occupant>& occupants);

} // namespace levelweft
