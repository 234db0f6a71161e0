#pragma once

#include "core/rules/walking/storey_map.h"

namespace levelweft {

class StoreyMap::Surveyor {
public:
    /// `groundwork` must outlive it.
    Surveyor(Playfield& field, const Groundwork& groundwork, CellRange bounds, bool keepsWalls)
        : field_(field), groundwork_(groundwork), bounds_(bounds), keepsWalls_(keepsWalls) {}

    void survey(Chunk& chunk, const CellRange& cells);

private:
    /// A place in the making.
    struct Surface {
        Place place;
        std::array<float, 4> edges{};
        std::uint16_t closedLanes = 0;
        /// The flat ground or the terrain.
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
    void keepThoseWithHeadroom(Column& column) const;
    /// The index of the surface that a piece is on, or -1.
    int surfaceUnder(const Piece& piece);
    void addFootingFor(const Piece& piece);
    void placePieces(Chunk& chunk);
    void raise(const Obstacle& wall);
    void store(Chunk& chunk);

    Playfield& field_;
    const Groundwork& groundwork_;
    CellRange bounds_;
    bool keepsWalls_;
    std::array<Column, Playfield::chunkCells> columns_;
    std::vector<Tread> treads_;
    std::vector<Obstacle> walls_;
    std::vector<Piece> pieces_;
    Cells cells_;
};

} // namespace levelweft
