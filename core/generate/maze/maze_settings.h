#pragma once

#include "core/generate/blocks/tile_drawing.h"

namespace levelweft {

Parameters mazeParameters();

/// The values of `mazeParameters`, typed.
struct MazeSettings : PuzzleSettings {
    explicit MazeSettings(const Values& values);

    /// The form of one storey's tiles.
    Tiles::Form form() const;

    int width;
    int height;
    QString algorithm;
    WallStyle style;
    double braid;
    int rooms;
    double straightness;
    Symmetry symmetry;
    int floors;
    int stairs;
    int bridges;
    int corridor;
};

/// The member of a maze's data that holds the size, in level cells, of the region that it was made to fill.
constexpr const char* mazeRegionKey = "region";

/// A maze's own cells are its tiles, in every style. Where its region is one tile wider or higher than a maze
/// can be, the outer wall is doubled there.
OwnGrid mazeGrid(const RecipeState& state);
TileDrawing mazeDrawing(const RecipeState& state, double height = 0);

} // namespace levelweft
