#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Moves objects and pins from where a recipe's own cells lay in one state to where they lie in the next, so
/// that hand edits follow a recipe that is moved, scaled or raised.
class EditTransform {
public:
    EditTransform(const RecipeState& before, const RecipeState& after, const Assets& assets);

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
