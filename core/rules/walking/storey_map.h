#pragma once

#include "core/rules/movement/move_graph.h"
#include "core/rules/walking/base_ground.h"

#include <bitset>

namespace levelweft {

/// The places to stand in a level that is seen from above. A place is a cell and a height, and its node is
/// its number. It is filled in a chunk at a time.
class StoreyMap {
public:
    enum Flag : std::uint16_t {
        Hazard = 1,
        /// A door or a gate.
        Lock = 2,
        /// Something that acts when it is touched.
        Trigger = 4,
        InWall = 8,
        Steep = 16,
        UnderWater = 32,
        OnTerrain = 64,
        /// As in `Tread::Kind`.
        Slab = 128,
        Slope = 256,
    };
    /// The flags of places in which something happens to the player, and of places that cannot be entered.
    static constexpr unsigned eventful = Hazard | Lock | Trigger;
    static constexpr unsigned impassable = InWall | Steep | UnderWater;
    static constexpr Node noPlace = std::numeric_limits<Node>::max();

    struct Place {
        float height = 0;
        std::uint16_t flags = 0;
        /// A bit for each heading in which a wall is in the way.
        std::uint8_t walledSides = 0;
        /// A bit for each heading in which a track piece's road does not continue, or the terrain is too
        /// steep.
        std::uint8_t closedSides = 0;
    };

    /// Where a step can lead. There is a choice only where a floor is one step up and can also be walked
    /// under.
    struct Ways {
        Node usual = noPlace;
        Node other = noPlace;
        /// Whether the next cell has no place near this height, and nothing keeps the player from stepping
        /// off.
        bool isOpenAir = false;
    };

    /// The ground ends at `bounds`. `keepsWalls` is needed for `isOpenAir`.
    StoreyMap(Playfield& field, BaseGround baseGround, CellRange bounds, bool keepsWalls);

    const BaseGround& baseGround() const { return baseGround_; }
    const Place& operator[](Node node) const {
        return blocks_[node / Playfield::chunkCells].places[node % Playfield::chunkCells];
    }
    Cell cellOf(Node node) const {
        return Chunks::cellOf(*blocks_[node / Playfield::chunkCells].chunk, node);
    }
    Occupants occupantsOf(Node node) const {
        return occupantsIn(chunkOfPlace(node).occupants, slotInChunk(node));
    }

    /// A cell's places are numbered from the bottom up.
    int placesIn(Cell cell) { return chunkOf(cell).counts[Chunks::slotOf(cell)]; }
    Node placeIn(Cell cell, int storey) {
        return (chunkOf(cell).firstBlock + storey) * Playfield::chunkCells + Chunks::slotOf(cell);
    }
    int storeyOf(Node node) const { return static_cast<int>(slotInChunk(node) / Playfield::chunkCells); }
    /// The node on the same storey of the next cell. It is valid only if that cell has such a place.
    Node beside(Node node, int heading) {
        return isOnEdgeOfChunk(node, heading)
                   ? placeIn(cellOf(node) + headings[heading], storeyOf(node))
                   : node +
                         static_cast<Node>(headings[heading].v * Playfield::chunkSide + headings[heading].u);
    }
    /// The fast path for most steps: true onto bare, level floor, and false into a wall. Empty if `waysInto`
    /// is needed.
    std::optional<bool> isPlainlyOpen(Node from, int heading) const {
        const Chunk& chunk = chunkOfPlace(from);
        if (chunk.places.size() != Playfield::chunkCells || isOnEdgeOfChunk(from, heading)) {
            return std::nullopt;
        }
        const int own = static_cast<int>(from % Playfield::chunkCells);
        const int slot = own + headings[heading].v * Playfield::chunkSide + headings[heading].u;
        if (chunk.counts[slot] == 0) {
            return chunk.hasWall[slot] && chunk.walls.empty() ? std::optional(false) : std::nullopt;
        }
        const Place& here = chunk.places[own];
        const Place& there = chunk.places[slot];
        if (there.height != here.height || here.flags >= OnTerrain || (there.flags & ~InWall) != 0) {
            return std::nullopt;
        }
        return there.flags == 0 && (((here.walledSides | here.closedSides) >> heading |
                                     (there.walledSides | there.closedSides) >> opposite(heading)) &
                                    1) == 0;
    }
    /// The place of someone who is put down at `position`, or `noPlace`.
    Node placeAt(Vec3 position);
    /// The place in a cell that is nearest to `height`, within one step, or `noPlace`.
    Node placeNear(Cell cell, float height);

    /// The places in `cell` that a step from `from` can reach. `cell` is the next one toward `heading` or,
    /// for a jump over a gap, a farther one.
    Ways waysInto(Node from, int heading, Cell cell);
    /// Whether a jump at `height` passes through a cell toward `heading`.
    bool isOpenAir(Cell cell, float height, int heading);
    /// Whether a wall fills a cell at any height.
    bool hasWall(Cell cell) { return chunkOf(cell).hasWall[Chunks::slotOf(cell)]; }
    const ObjectIds& enemiesNear(Cell cell) { return chunkOf(cell).enemies; }

    struct Chunk {
        Cell corner;
        /// Each storey of the chunk has one block of `chunkCells` node numbers. This is the index of the
        /// lowest one's.
        std::uint32_t firstBlock = 0;
        std::array<std::uint8_t, Playfield::chunkCells> counts{};
        std::bitset<Playfield::chunkCells> hasWall;
        /// Every cell's lowest place, then every cell's second, and so on. Occupants and edges go by these
        /// indexes.
        std::vector<Place> places;
        std::vector<Occupant> occupants;
        std::unordered_map<unsigned, std::array<float, 4>> edgesOfSlopes;
        ObjectIds enemies;
        /// Sorted by cell.
        std::vector<Obstacle> walls;
    };

    /// Works out a chunk's places from the level.
    class ChunkBuilder;
    ~StoreyMap();

private:
    using Chunks = ChunkTable<Chunk>;
    struct Block {
        const Chunk* chunk;
        const Place* places;
    };

    static bool isOnEdgeOfChunk(Node node, int heading) {
        const Node along = (heading % 2 == 0 ? node >> Playfield::chunkBits : node) % Playfield::chunkSide;
        return along == (heading < 2 ? Playfield::chunkSide - 1U : 0U);
    }
    const Chunk& chunkOf(Cell cell) {
        return chunks_.at(cell, [this](Chunk& chunk, const CellRange& cells) { fill(chunk, cells); });
    }
    const Chunk& chunkOfPlace(Node node) const { return *blocks_[node / Playfield::chunkCells].chunk; }
    unsigned slotInChunk(Node node) const {
        return node - chunkOfPlace(node).firstBlock * Playfield::chunkCells;
    }
    void fill(Chunk& chunk, const CellRange& cells);
    float edgeHeight(Node node, int heading) const;
    bool canPass(Node from, int heading, Node to) const;
    bool canClimb(Node lower, Node upper, float rise, float top) const;

    Playfield& field_;
    BaseGround baseGround_;
    float cellSize_;
    std::unique_ptr<ChunkBuilder> chunkBuilder_;
    Chunks chunks_;
    std::vector<Block> blocks_;
};

} // namespace levelweft
