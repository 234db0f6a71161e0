#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

// Changes to a level's recipes that run none of them.

/// Pins more level cells as they stand.
Result<Level> withPinnedCells(const Level& level, const Cells& cells);

Result<> renameRecipe(Level& level, const QString& from, const QString& to);

/// Makes a recipe's objects the designer's, and forgets the recipe. The ground stays level under them.
void detachRecipe(Level& level, const QString& name);

/// Completes a hand edit: what was painted on a recipe takes the place of what it stands for there, so that a
/// floor painted on a maze's wall opens it.
void finishPainting(const Level& before, Level& after, const Palette& palette);

} // namespace levelweft
