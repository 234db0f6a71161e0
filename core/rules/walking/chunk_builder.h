#pragma once

#include "core/rules/walking/storey_map.h"

namespace levelweft {

class StoreyMap::ChunkBuilder {
public:
    /// `baseGround` must outlive the builder.
    ChunkBuilder(Playfield& field, const BaseGround& baseGround, CellRange bounds, bool keepsWalls)
        : field_(field), baseGround_(baseGround), bounds_(bounds), keepsWalls_(keepsWalls) {}

    void build(Chunk& chunk, const CellRange& cells);

private:
    /// A `Place` with the extra data that is needed while the chunk is being built.
    struct Surface {
        Place place;
        std::array<float, 4> edges{};
        std::uint16_t closedLanes = 0;
        /// Whether this is the flat ground or the terrain, and not a floor object.
        bool isGround = false;
    };
    /// A cell's surfaces, from the bottom up once they are sorted.
    using Column = std::vector<Surface>;

    /// An object that acts on the player, in one of its cells.
    struct Piece {
        Cell cell;
        ObjectId id = 0;
        Role role = Role::Decor;
        float height = 0;
        /// How far above its floor it may be.
        float reach = 0;
    };

    Column& columnOf(Cell cell) { return columns_[Chunks::slotOf(cell)]; }
    void gather(Chunk& chunk, const CellRange& cells);
    void addGround(Cell cell, Place place);
    void dropSurfacesWithoutHeadroom(Column& column) const;
    /// The index of the surface that a piece is on, or -1.
    int surfaceUnder(const Piece& piece);
    void addFootingFor(const Piece& piece);
    void placePieces(Chunk& chunk);
    /// Marks the surfaces that a wall fills, or the sides that it closes.
    void applyWall(const Obstacle& wall);
    void store(Chunk& chunk);

    Playfield& field_;
    const BaseGround& baseGround_;
    CellRange bounds_;
    bool keepsWalls_;
    std::array<Column, Playfield::chunkCells> columns_;
    std::vector<Tread> treads_;
    std::vector<Obstacle> walls_;
    std::vector<Piece> pieces_;
    Cells cells_;
};

} // namespace levelweft
