#pragma once

#include "core/generate/blocks/tile_drawing.h"
#include "core/generate/recipe.h"

namespace levelweft {

/// Stores in `state.data` where walkable ways lead up to a maze or a cave, and where the level has a spawn or
/// an exit outside it.
void noteGateways(RecipeState& state, const TileDrawing& drawing, const Surroundings& surroundings);

/// The openings in the outer wall that connect a maze or a cave to the level around it.
class Gateways {
public:
    explicit Gateways(const RecipeState& state);

    /// Opens the outer wall, before anything is carved. A spawn or an exit outside it counts as
    /// standing in the gateway nearest to it.
    void open(Tiles& tiles, PinnedPieces& pinned) const;
    /// Removes the generated spawn or exit if the level already has one. If the exit is inside, also closes
    /// the gateways that would bypass its locks or, on open land, much of the way to it.
    void fitPuzzle(Tiles& tiles, Puzzle& puzzle) const;

private:
    struct Gateway {
        Cell tile;
        Cell inward;
        /// Whether its whole side is open, so that no particular way leads to it.
        bool facesOpenLand = false;
    };

    void closeShortcuts(Tiles& tiles, const Puzzle& puzzle) const;

    std::vector<Gateway> gateways_;
    std::optional<Cell> spawn_;
    std::optional<Cell> exit_;
    bool joins_;
    bool hasLocks_;
    bool hasOwnSpawn_ = false;
    bool hasOwnExit_ = false;
};

} // namespace levelweft
