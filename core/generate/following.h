#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Takes what lay on a recipe's own cells in one state to where those cells lie in the next.
class Following {
public:
    Following(const RecipeState& before, const RecipeState& after, const Assets& assets);

    Object operator()(Object object) const;
    Objects operator()(Objects objects) const;
    Pins operator()(Pins pins) const;

private:
    Cells movedCells(const Cells& cells) const;

    OwnGrid from_;
    OwnGrid to_;
    Realignment realignment_;
    double rise_;
    bool staysInPlace_;
};

} // namespace levelweft
