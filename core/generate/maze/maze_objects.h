#pragma once

#include "core/generate/maze/maze_puzzle.h"
#include "core/generate/own_grid.h"

namespace levelweft {

/// The member of a maze's data that holds the size, in level cells, of the region that it was made to fill.
constexpr const char* mazeRegionKey = "region";

/// A maze's own cells are its tiles, in every style. Where its region is one tile wider or higher than a maze
/// can be, the outer wall is doubled there.
OwnGrid mazeGrid(const RecipeState& state);

/// What a maze's tiles look like in its style and at its tile size.
class MazeDrawing {
public:
    /// Objects are made at `height`.
    explicit MazeDrawing(const RecipeState& state, double height = 0);

    const MazeSettings& settings() const { return settings_; }
    const OwnGrid& grid() const { return grid_; }
    int tileSize() const { return tileSize_; }

    /// What stands on a closed or an open tile, if anything does. With thin walls, edges have no floor, and
    /// only they have a wall.
    std::optional<Object> wallAt(Cell tile) const;
    std::optional<Object> floorAt(Cell tile) const;
    /// A wall that fills a tile, for a cell that has been closed.
    Object blockAt(Cell tile) const;
    /// Where a piece that is one cell large stands on a tile.
    Vec3 placeOn(Cell tile) const;
    /// Whether an object is about as large as a tile.
    bool fillsTile(const Object& object) const;

    /// The tiles row by row, and then the pieces.
    Objects objects(const Tiles& tiles, const std::vector<Piece>& pieces) const;

private:
    Vec3 middleOf(Cell tile) const { return grid_.level.positionAt(grid_.centerOf(tile), height_); }
    Fields scaled(float across, float along, float up) const;
    Object buildingAt(Cell tile) const;
    Object pieceAt(const Tiles& tiles, const Piece& piece) const;

    MazeSettings settings_;
    OwnGrid grid_;
    int tileSize_;
    double height_;
    Object floor_;
    Object block_;
    Object thin_;
    /// The fields of a building, by its height in half tiles.
    std::array<Fields, 17> storeys_;
};

} // namespace levelweft
