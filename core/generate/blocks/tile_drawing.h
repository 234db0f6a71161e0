#pragma once

#include "core/generate/puzzle/puzzle.h"
#include "core/model/recipe_state.h"

namespace levelweft {

/// Walls as whole tiles, as thin walls on the edges of cells, or as buildings.
enum class WallStyle { Blocks, Thin, City };

/// Turns the tiles of a maze or a cave into objects, in its style and at its tile size.
class TileDrawing {
public:
    /// The objects of the lowest storey are made at `height`.
    TileDrawing(const RecipeState& state, const OwnGrid& grid, const Tiles::Form& form, WallStyle style,
                double height);

    const OwnGrid& grid() const { return grid_; }
    const Tiles::Form& form() const { return form_; }
    WallStyle style() const { return style_; }
    int tileSize() const { return tileSize_; }
    /// The size of a tile in level cells. With thin walls, an edge counts as the size of a cell in both
    /// directions.
    QSize sizeOf(Cell tile) const {
        return {tile.u % 2 == 0 ? tileSize_ : oddSize_, tile.v % 2 == 0 ? tileSize_ : oddSize_};
    }
    /// The height of the floor of a tile's storey.
    double heightOf(Cell tile) const {
        return height_ + (grid_.storeys == 1 ? 0 : storeyOfOwnCell(tile) * grid_.storeyHeight);
    }

    /// The object for a closed tile and for an open one, if there is any. With thin walls, only edges have a
    /// wall and only cells have a floor. Seen from the side, no tile has a floor.
    std::optional<Object> wallAt(Cell tile) const;
    std::optional<Object> floorAt(Cell tile) const;
    /// A wall that fills a tile, for a cell that has been closed.
    Object blockAt(Cell tile) const;
    /// Where a piece that is one cell large stands on a tile.
    Vec3 placeOn(Cell tile) const;
    /// Whether an object is about as large as its tile.
    bool fillsTile(const Object& object) const;
    /// Returns the `scale=` field for an object of this many cells along u, along v and upward.
    Fields scaled(int across, int along, double up) const;

    Objects piecesOf(const Plan& plan) const;
    /// Returns the tiles' objects row by row, followed by `built` and `pieces`.
    Objects objects(const Tiles& tiles, const Objects& built, const Objects& pieces) const;

private:
    /// The fields of what is drawn on tiles of one size.
    struct Sizes {
        Fields floor;
        Fields block;
        /// By the building's height in half tiles.
        std::array<Fields, 17> buildings;
    };

    const Sizes& sizesOf(Cell tile) const { return sizes_[(tile.u & 1) + 2 * (tile.v & 1)]; }
    Vec3 middleOf(Cell tile) const { return grid_.level.positionAt(grid_.centerOf(tile), heightOf(tile)); }
    /// The middle of a large tile's lowest row of cells, or of its highest.
    QPointF rowOf(Cell tile, bool isHighest) const;
    Object buildingAt(Cell tile) const;
    Object pieceAt(const Tiles& tiles, const Piece& piece) const;

    OwnGrid grid_;
    Tiles::Form form_;
    WallStyle style_;
    PuzzleSettings settings_;
    int tileSize_;
    /// The width of odd rows and columns, in level cells.
    int oddSize_;
    double height_;
    /// The height of a wall, in level cells.
    int tall_;
    Name floor_{"Floor"};
    Name block_{"Wall"};
    Object thin_;
    std::array<Sizes, 4> sizes_;
};

/// Makes the `TileDrawing` of one kind of recipe, with its lowest storey at `height`.
using DrawingOf = TileDrawing (*)(const RecipeState& state, double height);

} // namespace levelweft
