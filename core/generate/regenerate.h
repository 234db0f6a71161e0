#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// What one recipe of a level should be.
struct RecipeRequest {
    QString kind;
    /// Missing values take their defaults.
    Values values;
    QJsonObject data;
    /// The name of the recipe to change or to add. An empty name means the level's first recipe of this kind,
    /// or else a new one named after the kind.
    QString name;
    Placement place;
    bool isHidden = false;
    /// Keeps the layout instead of planning it anew around the latest hand edits, for a change that should
    /// disturb nothing else.
    bool keepsPlan = false;
    /// Removes all of the recipe's pins, and discards the designer's objects in them.
    bool releasesPins = false;

    /// Returns a request for the recipe as it is, for the caller to modify.
    static RecipeRequest from(const RecipeState& state);
};

struct Regenerated {
    Level level;
    QStringList notes;
};

/// A change to a level's recipes, packaged so that it can run on another thread.
using Regeneration = std::function<Result<Regenerated>(const Level&, const Palette&, const Progress&)>;

Regeneration regenerationOf(RecipeRequest request);

// Each function below returns `level` with the recipes' objects replaced by those of a new run, and the
// designer's edits kept. Only the recipes that the change affects are run. The functions are safe on any
// thread.

/// Changes or adds one recipe. A new one goes on top, unless it makes ground. A change that would leave the
/// level without its spawn or its exit is refused.
Result<Regenerated> regenerate(const Level& level, const RecipeRequest& request, const Palette& palette,
                               const Progress& progress = {});
Result<Regenerated> regenerate(const Level& level, const std::vector<RecipeRequest>& requests,
                               const Palette& palette, const Progress& progress = {});
/// Removes a recipe and its objects. The designer's objects stay.
Result<Regenerated> removeRecipe(const Level& level, const QString& name, const Palette& palette,
                                 const Progress& progress = {});
/// Moves a recipe to `position` in the stack, counted from the bottom.
Result<Regenerated> reorderRecipe(const Level& level, const QString& name, std::size_t position,
                                  const Palette& palette, const Progress& progress = {});
/// Hands level cells, which must be sorted, back to the recipes, discarding the designer's edits in them.
Result<Regenerated> releaseCells(const Level& level, const Cells& cells, const Palette& palette,
                                 const Progress& progress = {});

} // namespace levelweft
