#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

// These functions change a level's recipes without running them.

/// Pins level cells with whatever they contain now.
Result<Level> withPinnedCells(const Level& level, const Cells& cells);

Result<> renameRecipe(Level& level, const QString& from, const QString& to);

/// Makes a recipe's objects the designer's, and forgets the recipe. The ground stays level under them.
void detachRecipe(Level& level, const QString& name);

/// Completes a brush stroke from `before` to `after`. A painted object replaces the generated one that it
/// stands in for, so that a floor painted on a maze's wall opens the wall.
void finishPainting(const Level& before, Level& after, const Palette& palette);

} // namespace levelweft
