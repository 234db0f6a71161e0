#pragma once

#include "core/generate/own_grid.h"

#include <unordered_map>

namespace levelweft {

enum class Symmetry { None, Mirror, Rotate };

/// The open and closed tiles of a generated level, named by their own cells. A margin of closed tiles round
/// each storey saves checking bounds.
///
/// A maze of W x H cells is (2W+1) x (2H+1) tiles in every style. Its cells are the tiles with two odd
/// coordinates, the walls between them have one, and posts have none.
class Tiles {
public:
    using Index = std::int32_t;
    using Indexes = std::vector<Index>;

    enum Flag : std::uint8_t {
        Open = 1,
        /// The generator may not change the tile, because it is the designer's or is otherwise fixed.
        Pinned = 2,
        /// Nothing is drawn here, and from the side nothing stands on it.
        Outside = 4,
        InRoom = 8,
        /// Something stands here.
        Taken = 16,
        /// A door, a gate or the exit, which no passage may lead round.
        Chokepoint = 32,
        /// Part of the outer wall, which the generator never opens.
        OuterWall = 64,
        /// `link` has given the tile a neighbor other than those beside it, as on stairs.
        Linked = 128,
    };

    /// The open tiles on which a piece can be put: any, only a maze's cells, or only those over a closed
    /// tile.
    enum class Footing { Anywhere, MazeCells, Ground };

    struct Form {
        QSize size;
        bool isMaze = false;
        Footing footing = Footing::Anywhere;
        Symmetry symmetry = Symmetry::None;
        /// Whether walls may be put up beside a door for the look of it.
        bool allowsDoorJambs = true;
    };

    /// A closed tile of the margin.
    static constexpr Index nowhere = 0;

    /// One storey within an outer wall. Only a maze's cells are open.
    explicit Tiles(const Form& form);
    /// Copies the one storey until there are this many.
    void stack(int storeys);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    int storeys() const { return storeys_; }
    bool isMaze() const { return form_.isMaze; }
    bool allowsDoorJambs() const { return form_.allowsDoorJambs; }
    bool isSeenFromSide() const { return form_.footing == Footing::Ground; }
    Index size() const { return static_cast<Index>(flags_.size()); }
    bool contains(Cell tile) const {
        const int storey = storeyOfOwnCell(tile);
        const int row = withoutStorey(tile).v;
        return tile.u >= 0 && tile.u < columns_ && row >= 0 && row < rows_ && storey >= 0 &&
               storey < storeys_;
    }
    Index at(Cell tile) const {
        return storeyOfOwnCell(tile) * storeySize_ + (withoutStorey(tile).v + 1) * stride_ + tile.u + 1;
    }
    int storeyOf(Index index) const { return storeys_ == 1 ? 0 : index / storeySize_; }
    Cell tileOf(Index index) const {
        const int storey = storeyOf(index);
        const Index within = index - storey * storeySize_;
        return onStorey({within % stride_ - 1, within / stride_ - 1}, storey);
    }
    /// The tiles that a step leads to, in the order of `headings`.
    std::array<Index, 4> around(Index index) const {
        return has(index, Linked) ? linksOf(index) : beside(index);
    }
    std::array<Index, 4> beside(Index index) const {
        return {index + stride_, index + 1, index - stride_, index - 1};
    }
    /// Makes a step from `from` toward `heading` lead to `to`, which may be `nowhere`, and the step back
    /// likewise.
    void link(Index from, int heading, Index to);
    /// The tile that symmetry pairs with this one; itself when there is none.
    Index twin(Index index) const;

    unsigned flags(Index index) const { return flags_[index]; }
    /// Whether the tile has any of these flags.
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
    /// Whether there is something to stand on under the tile, when it is seen from the side.
    bool isOverGround(Index index) const { return !has(index - stride_, Open | Outside); }
    /// Whether the generator may put something here.
    bool isFree(Index index) const {
        return (flags_[index] & (Open | Pinned | Taken)) == Open &&
               (form_.footing == Footing::Anywhere ||
                (form_.footing == Footing::MazeCells ? isCell(tileOf(index)) : isOverGround(index)));
    }

    /// Calls `visit(index, tile)` row by row, from the lowest storey up.
    template <class Visit>
    void forEach(Visit visit) const {
        for (int storey = 0; storey < storeys_; ++storey) {
            for (int row = 0; row < rows_; ++row) {
                Cell tile = onStorey({0, row}, storey);
                for (Index index = at(tile); tile.u < columns_; ++tile.u, ++index) {
                    visit(index, tile);
                }
            }
        }
    }

private:
    std::array<Index, 4> linksOf(Index index) const;
    void redirect(Index from, int heading, Index to);

    int columns_;
    int rows_;
    int storeys_ = 1;
    Index stride_;
    Index storeySize_;
    Form form_;
    std::vector<std::uint8_t> flags_;
    std::unordered_map<Index, std::array<Index, 4>> links_;
};

/// A breadth-first search of the open tiles from one start or several.
struct FloodFill {
    FloodFill(const Tiles& tiles, Tiles::Index start) : FloodFill(tiles, Tiles::Indexes{start}) {}
    FloodFill(const Tiles& tiles, Tiles::Indexes starts);

    /// The tiles that were reached, nearest first.
    Tiles::Indexes order;
    /// By tile: the steps from the nearest start, or -1 if it was not reached.
    std::vector<std::int32_t> distance;

    /// The neighbor one step nearer the start.
    Tiles::Index towardStart(const Tiles& tiles, Tiles::Index index) const {
        const auto sides = tiles.around(index);
        return *std::ranges::find(sides, distance[index] - 1,
                                  [&](Tiles::Index side) { return distance[side]; });
    }
    /// A shortest way from the start to a tile that was reached, with both ends.
    Tiles::Indexes wayTo(const Tiles& tiles, Tiles::Index end) const;
};

/// The connected components of the open tiles, in the order of their first tiles.
struct OpenParts {
    explicit OpenParts(const Tiles& tiles);

    /// The index of the largest part, or of the first of several equally large. There must be at least one
    /// part.
    int largest() const;

    /// By tile: the index of its part, or -1 for a closed tile.
    std::vector<std::int32_t> partOf;
    std::vector<Tiles::Indexes> members;
};

/// Closes the open tiles that the search did not reach, apart from pinned tiles and those of rooms.
void closeUnreached(Tiles& tiles, const FloodFill& flood);

} // namespace levelweft
