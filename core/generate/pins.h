#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// How a level stands to its recipe's last output.
struct Ownership {
    /// Sorted: the stored pins, and every cell where the level differs from that output.
    Cells pinned;
    /// The recipe's objects and the designer's, each ascending.
    ObjectIds owned;
    ObjectIds handmade;
    /// False when the last output could not be reproduced, so that everything counts as the designer's.
    bool reproduced = true;
};

/// In a level with no recipe, every object is the designer's. `grid` says what a cell is.
Ownership ownershipOf(const Level& level, const Grid& grid, const Progress& progress = {});

} // namespace levelweft
