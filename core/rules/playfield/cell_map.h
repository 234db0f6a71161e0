#pragma once

#include "core/model/spatial_index.h"
#include "core/rules/playfield/tile_bodies.h"

#include <span>
#include <unordered_map>

namespace levelweft {

/// An object that matters in a cell, other than a plain wall.
struct Occupant {
    ObjectId id = 0;
    Role role = Role::Decor;
    /// Its cell's number within the chunk.
    std::uint8_t slot = 0;
    float height = 0;
};

/// What is in each cell of a level. It is filled in a chunk at a time, as cells are asked for, so its cost
/// follows how much of the level is visited.
class CellMap {
public:
    enum Flag : std::uint8_t {
        Solid = 1,
        /// Partly solid, as `mask` says. Only in a platformer.
        Partial = 2,
        WallOnWest = 4,
        WallOnSouth = 8,
        Hazard = 16,
        /// A door or a gate.
        Lock = 32,
        /// Something that acts when it is touched.
        Trigger = 64,
        /// A track tile.
        Tile = 128,
    };

    /// Where stepping in is more than a step.
    static constexpr unsigned eventful = Hazard | Lock | Trigger;
    static constexpr int chunkBits = 4;
    static constexpr int chunkSide = 1 << chunkBits;
    static constexpr int chunkCells = chunkSide * chunkSide;

    /// On a top-down level, solids whose top is at or below `groundLevel` are what the player walks on, not
    /// walls. The level and the index must outlive the map.
    CellMap(const Level& level, const SpatialIndex& index, const Palette& palette, Movement movement,
            float groundLevel);

    unsigned flags(Cell cell) { return chunkOf(cell).flags[slotOf(cell)]; }
    /// The flags of a block of up to 2 x 2 cells, together.
    unsigned flags(Cell low, Cell high) {
        if (((low.u ^ high.u) | (low.v ^ high.v)) >> chunkBits != 0) {
            return flags(low) | flags(high) | flags({low.u, high.v}) | flags({high.u, low.v});
        }
        const auto& all = chunkOf(low).flags;
        return all[slotOf(low)] | all[slotOf(high)] | all[slotOf({low.u, high.v})] |
               all[slotOf({high.u, low.v})];
    }
    /// Which of the cell's 8 x 8 parts are solid, row by row from the bottom left.
    std::uint64_t mask(Cell cell) { return chunkOf(cell).masks[slotOf(cell)]; }
    std::span<const Occupant> occupants(Cell cell);
    /// All things in the chunk that holds `cell`.
    std::span<const Occupant> occupantsNear(Cell cell) { return chunkOf(cell).occupants; }

    /// Cells are numbered densely as their chunks are filled in, for use as indexes.
    std::uint32_t numberOf(Cell cell) { return chunkOf(cell).number * chunkCells + slotOf(cell); }
    Cell cellNumbered(std::uint32_t number) const {
        return chunks_[number / chunkCells]->corner +
               Cell{static_cast<int>(number % chunkSide), static_cast<int>(number % chunkCells / chunkSide)};
    }

private:
    struct Chunk {
        Cell corner;
        std::uint32_t number = 0;
        std::array<std::uint8_t, chunkCells> flags{};
        /// Sorted by slot.
        std::vector<Occupant> occupants;
        std::vector<std::uint64_t> masks;
    };

    static int slotOf(Cell cell) {
        return (cell.v & (chunkSide - 1)) * chunkSide + (cell.u & (chunkSide - 1));
    }

    const Chunk& chunkOf(Cell cell) {
        const Cell corner{cell.u & -chunkSide, cell.v & -chunkSide};
        const Chunk*& recent = recent_[(cell.v >> chunkBits & 63) * 64 + (cell.u >> chunkBits & 63)];
        if (!recent || recent->corner != corner) {
            recent = &load(corner);
        }
        return *recent;
    }

    const Chunk& load(Cell corner);
    void enter(Chunk& chunk, ObjectId id, const Object& object, Role role) const;
    void enterThinWall(Chunk& chunk, const Object& object) const;
    void enterAsDrawn(Chunk& chunk, const Object& object, double thickness) const;
    template <class Visit>
    void forCellsUnder(const Chunk& chunk, const Object& object, Visit visit) const;

    const Level& level_;
    const SpatialIndex& index_;
    PrefabTable prefabs_;
    TileBodies bodies_;
    Movement movement_;
    float groundLevel_;
    std::vector<std::unique_ptr<Chunk>> chunks_;
    std::unordered_map<Cell, const Chunk*> byCorner_;
    std::vector<const Chunk*> recent_ = std::vector<const Chunk*>(64 * 64);
};

} // namespace levelweft
