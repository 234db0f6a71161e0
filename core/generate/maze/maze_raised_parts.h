#pragma once

#include "core/generate/maze/maze_settings.h"

namespace levelweft {

/// The stairs and bridges of a maze.
struct RaisedParts {
    /// A cell, and the direction in which stairs rise from it or a bridge runs over it.
    struct Site {
        Cell cell;
        int heading = 0;
    };

    std::vector<Site> flights;
    std::vector<Site> bridges;
};

/// Finds the stairs and bridges that the designer has pinned, and makes them part of the maze again. Other
/// pinned tiles that have no floor at their storey's height are closed.
RaisedParts keepPinnedRaisedParts(Tiles& tiles, const TileDrawing& drawing, const RecipeState& state,
                                  const Pins& pins);

/// Adds as many of the requested stairs and bridges as there is room for. Their tiles are opened, linked and
/// pinned, so call this before anything is carved.
RaisedParts withStairsAndBridges(Tiles& tiles, RaisedParts raisedParts, const MazeSettings& settings,
                                 Random& random);

/// Returns the objects for the steps and decks. Their tiles are reset to what lies under them, ready to be
/// drawn.
Objects drawRaisedParts(Tiles& tiles, const RaisedParts& raisedParts, const TileDrawing& drawing);

} // namespace levelweft
