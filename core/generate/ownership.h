#pragma once

#include "core/generate/output.h"

namespace levelweft {

/// What the designer has done to one recipe.
struct RecipeEdits {
    /// The stored pins, and every spot where the level differs from the last output. It has no objects.
    Pins pins;
    /// The designer's objects that follow the recipe, ascending.
    ObjectIds objects;
    /// Its pieces whose fields were changed, and their slots. A hidden recipe's have none.
    std::vector<PieceEdit> pieces;
    ObjectIds pieceSlots;
};

/// How a level stands to its recipes' last outputs.
struct Ownership {
    /// One for each recipe.
    std::vector<RecipeEdits> edits;
    /// The recipes' objects and the designer's, each ascending.
    ObjectIds owned;
    ObjectIds handmade;
    /// The level cells that hold a pin of any recipe, sorted.
    Cells pinned;
    /// False when a last output could not be reproduced, so that all of it counts as the designer's.
    bool reproduced = true;
};

/// In a level with no recipe, every object is the designer's.
Ownership ownershipOf(const Level& level, const Palette& palette, const Progress& progress = {});

/// Tells whether objects are on the storey that a recipe builds on. Elsewhere they pin nothing.
class Storey {
public:
    Storey(const RecipeState& state, const Assets& assets);

    bool holds(const Object& object, const Prefab& prefab) const;

private:
    Grid grid_;
    double base_;
    double height_;
    bool holdsAll_;
    std::shared_ptr<const Ground> ground_;
};

/// Whether it is something that a player meets, and not what the level is built of or dressed in.
bool isPiece(Role role);

} // namespace levelweft
