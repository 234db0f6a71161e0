#pragma once

#include "core/rules/jumping/movers.h"

namespace levelweft {

/// What is in each cell of a level that is seen from the side. It is filled in a chunk at a time.
class CellMap {
public:
    enum Flag : std::uint16_t {
        Solid = 1,
        /// Partly solid, as `mask` says.
        Partial = 2,
        Hazard = 4,
        /// A door or a gate.
        Lock = 8,
        /// Something that acts when it is touched.
        Trigger = 16,
        /// A one-way platform, as `ledges` says.
        Ledge = 32,
        Ladder = 64,
        Spring = 128,
        /// A mover's deck passes through it.
        MoverPath = 256,
    };

    /// The flags of cells in which something happens to the player.
    static constexpr unsigned eventful = Hazard | Lock | Trigger | Spring;

    CellMap(Playfield& field, const Movers& movers) : field_(field), movers_(movers) {}

    unsigned flags(Cell cell) { return chunkOf(cell).flags[Chunks::slotOf(cell)]; }
    /// The union of the flags of all the cells from `low` to `high`.
    [[gnu::always_inline]] unsigned flags(Cell low, Cell high) {
        const int across = high.u - low.u;
        const int rows = high.v - low.v;
        if (((low.u ^ high.u) | (low.v ^ high.v)) >> Playfield::chunkBits != 0 || across > 1 || rows > 2) {
            return flagsOfEach({low, high});
        }
        const std::uint16_t* first = &chunkOf(low).flags[Chunks::slotOf(low)];
        const int middle = rows / 2 * Playfield::chunkSide;
        const int top = rows * Playfield::chunkSide;
        return first[0] | first[across] | first[middle] | first[middle + across] | first[top] |
               first[top + across];
    }
    /// For a cell with the flag `Partial`: which of its parts are solid.
    PartMask mask(Cell cell) { return chunkOf(cell).masks[Chunks::slotOf(cell)]; }
    /// For a cell with the flag `Ledge`: the parts whose tops can be stood on.
    PartMask ledges(Cell cell) { return chunkOf(cell).ledges[Chunks::slotOf(cell)]; }
    Occupants occupants(Cell cell) { return occupantsIn(chunkOf(cell).occupants, Chunks::slotOf(cell)); }
    /// The enemies and the movers of the chunk that contains `cell`.
    const ObjectIds& enemiesNear(Cell cell) { return chunkOf(cell).enemies; }
    const std::vector<int>& moversNear(Cell cell) { return chunkOf(cell).movers; }

private:
    struct Chunk {
        Cell corner;
        std::array<std::uint16_t, Playfield::chunkCells> flags{};
        std::vector<PartMask> masks;
        std::vector<PartMask> ledges;
        std::vector<Occupant> occupants;
        ObjectIds enemies;
        std::vector<int> movers;
    };
    using Chunks = ChunkTable<Chunk>;

    [[gnu::always_inline]] const Chunk& chunkOf(Cell cell) {
        return chunks_.at(cell, [this](Chunk& chunk, const CellRange& cells) { fill(chunk, cells); });
    }
    unsigned flagsOfEach(const CellRange& cells);
    void fill(Chunk& chunk, const CellRange& cells);
    void enterShape(Chunk& chunk, const CellRange& cells, const Object& object, Role role);
    void enterMovers(Chunk& chunk, const CellRange& cells) const;

    Playfield& field_;
    const Movers& movers_;
    Chunks chunks_;
    std::vector<std::pair<Cell, PartMask>> parts_;
};

} // namespace levelweft
