#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// What to run on a level.
struct RecipeRequest {
    QString kind;
    /// Missing values take their defaults.
    Values values;
    QJsonObject data;
    /// Cells to hand back to the recipe, discarding the designer's objects in them. Sorted.
    Cells release;

    /// The level's own recipe again, to be changed by the caller. The level must have one.
    static RecipeRequest from(const Level& level);
};

struct Regenerated {
    Level level;
    QStringList notes;
};

/// `level` with the recipe's objects replaced by a new run, and its pinned cells left alone. A recipe of
/// another kind is detached first, so its objects stay. Safe on any thread.
Result<Regenerated> regenerate(const Level& level, const RecipeRequest& request, const Palette& palette,
                               const Progress& progress = {});

/// Pins more cells as they stand, without changing any object.
Result<Level> withPinnedCells(const Level& level, const Cells& cells);

} // namespace levelweft
