#pragma once

#include "core/generate/blocks/tile_drawing.h"
#include "core/generate/recipe.h"

namespace levelweft {

/// Notes in the state's data where ways lead up to a maze or a cave, and whether the level has a spawn or an
/// exit outside it.
void noteJoins(RecipeState& state, const TileDrawing& drawing, const Surroundings& surroundings);

/// How a maze or a cave meets the level round it.
class Joins {
public:
    explicit Joins(const RecipeState& state);

    /// Opens the outer wall, before anything is carved. A spawn or an exit outside it counts as
    /// standing in the gateway nearest to it.
    void open(Tiles& tiles, PinnedPieces& pinned) const;
    /// Takes out the pieces that the level has already. If the exit is inside, behind locks, the gateways
    /// that would lead round them are closed again.
    void settle(Tiles& tiles, Puzzle& puzzle) const;

private:
    struct Gateway {
        Cell tile;
        Cell inward;
    };

    std::vector<Gateway> gateways_;
    std::optional<Cell> spawn_;
    std::optional<Cell> exit_;
    bool joins_;
    bool hasLocks_;
    bool hasOwnSpawn_ = false;
    bool hasOwnExit_ = false;
};

} // namespace levelweft
