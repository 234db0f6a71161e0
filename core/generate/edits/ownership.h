#pragma once

#include "core/generate/output.h"

namespace levelweft {

/// What the designer has done to one recipe.
struct RecipeEdits {
    /// The stored pins, plus every cell where the level differs from the last output. `pins.objects` is
    /// empty.
    Pins pins;
    /// The designer's objects that move along with the recipe, sorted.
    ObjectIds objects;
    /// The generated objects whose fields the designer changed, and their slots. A hidden recipe's pieces are
    /// not in the level, so they have no slots.
    std::vector<PieceEdit> pieces;
    ObjectIds pieceSlots;
};

/// Which of a level's objects its recipes made, and which the designer did.
struct Ownership {
    /// The edits of each recipe, in stack order.
    std::vector<RecipeEdits> edits;
    /// The recipes' objects and the designer's, each sorted.
    ObjectIds owned;
    ObjectIds handmade;
    /// The level cells that hold a pin of any recipe, sorted.
    Cells pinned;
    /// False if some recipe's last output could not be reproduced. All of its objects then count as the
    /// designer's.
    bool reproduced = true;
};

/// Finds the hand edits by reproducing the recipes' last outputs and comparing them with the level. In a
/// level with no recipe, every object is the designer's.
Ownership ownershipOf(const Level& level, const Palette& palette, const Progress& progress = {});

/// Tells whether an object is on a storey that a recipe builds on. Objects at other heights pin nothing.
class RecipeStorey {
public:
    RecipeStorey(const RecipeState& state, const Assets& assets);

    bool holds(const Object& object, const Prefab& prefab) const;

private:
    Grid grid_;
    double base_;
    double height_;
    bool holdsAll_;
    std::shared_ptr<const Ground> ground_;
};

/// Whether the role is that of a gameplay piece, such as a key or an enemy, and not of a floor, a wall, a
/// hazard or decoration.
bool isPiece(Role role);

} // namespace levelweft
