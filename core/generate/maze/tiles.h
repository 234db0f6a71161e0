#pragma once

#include "core/generate/maze/maze_settings.h"
#include "core/model/grid.h"

namespace levelweft {

/// A maze as (2W+1) x (2H+1) tiles, in every style. Cells are the tiles with two odd coordinates, the walls
/// between them have one, and posts have none. A margin of closed tiles saves checking bounds.
class Tiles {
public:
    using Index = std::int32_t;

    enum Flag : std::uint8_t {
        Open = 1,
        /// The designer's, or else outside the shape: the generator may not change it.
        Pinned = 2,
        /// Nothing is drawn here.
        Outside = 4,
        InRoom = 8,
        /// Something stands here.
        Taken = 16,
        /// A door, a gate or the exit, which no passage may lead round.
        Divides = 32,
        /// Part of the outer wall, which the generator never opens.
        Rim = 64,
    };

    explicit Tiles(const MazeSettings& settings);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    Index size() const { return static_cast<Index>(flags_.size()); }
    bool contains(Cell tile) const {
        return tile.u >= 0 && tile.v >= 0 && tile.u < columns_ && tile.v < rows_;
    }
    Index at(Cell tile) const { return (tile.v + 1) * stride_ + tile.u + 1; }
    Cell tileOf(Index index) const { return {index % stride_ - 1, index / stride_ - 1}; }
    /// In the order of `headings`.
    std::array<Index, 4> around(Index index) const {
        return {index + stride_, index + 1, index - stride_, index - 1};
    }
    /// The tile that symmetry pairs with this one; itself when there is none.
    Index twin(Index index) const;

    unsigned flags(Index index) const { return flags_[index]; }
    /// Whether it has any of these flags.
    bool has(Index index, unsigned some) const { return (flags_[index] & some) != 0; }
    void set(Index index, unsigned some) { flags_[index] |= some; }
    void clear(Index index, unsigned some) { flags_[index] &= ~some; }
    bool isOpen(Index index) const { return has(index, Open); }
    int openSides(Index index) const {
        return static_cast<int>(
            std::ranges::count_if(around(index), [&](Index side) { return isOpen(side); }));
    }

    static bool isCell(Cell tile) { return (tile.u & tile.v & 1) != 0; }
    static bool isWallBetweenCells(Cell tile) { return ((tile.u + tile.v) & 1) != 0; }
    /// Whether the generator may put something here. With thin walls, only cells have room.
    bool isFree(Index index) const {
        return (flags_[index] & (Open | Pinned | Taken)) == Open &&
               (style_ != MazeStyle::Walls || isCell(tileOf(index)));
    }

    /// Calls `visit(index, tile)` row by row.
    template <class Visit>
    void forEach(Visit visit) const {
        for (Cell tile; tile.v < rows_; ++tile.v) {
            for (tile.u = 0; tile.u < columns_; ++tile.u) {
                visit(at(tile), tile);
            }
        }
    }

private:
    int columns_;
    int rows_;
    Index stride_;
    MazeStyle style_;
    Symmetry symmetry_;
    std::vector<std::uint8_t> flags_;
};

/// The open tiles that can be reached from one, nearest first, and how far each is.
struct Spread {
    Spread(const Tiles& tiles, Tiles::Index start);

    std::vector<Tiles::Index> order;
    /// By tile; -1 where it was not reached.
    std::vector<std::int32_t> distance;

    /// The neighbor one step nearer the start.
    Tiles::Index towardStart(const Tiles& tiles, Tiles::Index index) const {
        const auto sides = tiles.around(index);
        return *std::ranges::find(sides, distance[index] - 1,
                                  [&](Tiles::Index side) { return distance[side]; });
    }
};

} // namespace levelweft
