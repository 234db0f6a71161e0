#pragma once

#include "core/generate/blocks/tile_drawing.h"

namespace levelweft {

Parameters caveParameters();

/// The values of `caveParameters`, typed.
struct CaveSettings : PuzzleSettings {
    explicit CaveSettings(const Values& values);

    QSize size;
    bool isSeenFromSide;
    int cavernSize;
    double openness;
    double loops;
    int rooms;
};

/// A cave's own cells are its tiles.
OwnGrid caveGrid(const RecipeState& state);
TileDrawing caveDrawing(const RecipeState& state, double height = 0);

} // namespace levelweft
