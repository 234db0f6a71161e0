#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// What one recipe of a level should be.
struct RecipeRequest {
    QString kind;
    /// Missing values take their defaults.
    Values values;
    QJsonObject data;
    /// The recipe to change, or the name of a new one. When empty, it is the level's first of this kind, or
    /// else a new one named after the kind.
    QString name;
    Placement place;
    bool isHidden = false;
    /// For a change that should disturb nothing else: the layout is not planned anew round the latest hand
    /// edits.
    bool keepsPlan = false;
    /// Hands all its pins back to it, discarding the designer's objects in them.
    bool releasesPins = false;

    /// The same recipe again, to be changed by the caller.
    static RecipeRequest from(const RecipeState& state);
};

struct Regenerated {
    Level level;
    QStringList notes;
};

/// A change to a level's recipes, for whoever runs it on another thread.
using Regeneration = std::function<Result<Regenerated>(const Level&, const Palette&, const Progress&)>;

Regeneration regenerationOf(RecipeRequest request);

// Each of these gives `level` with the recipes' objects replaced by those of a new run, and the designer's
// edits kept. Only the recipes that the change reaches are run. They are safe on any thread.

/// Changes or adds one recipe. A new one goes on top, unless it makes ground. A change that would leave the
/// level without its spawn or its exit is refused.
Result<Regenerated> regenerate(const Level& level, const RecipeRequest& request, const Palette& palette,
                               const Progress& progress = {});
Result<Regenerated> regenerate(const Level& level, const std::vector<RecipeRequest>& requests,
                               const Palette& palette, const Progress& progress = {});
/// Takes a recipe and its objects out. The designer's stay.
Result<Regenerated> removeRecipe(const Level& level, const QString& name, const Palette& palette,
                                 const Progress& progress = {});
/// `position` counts from the bottom.
Result<Regenerated> reorderRecipe(const Level& level, const QString& name, std::size_t position,
                                  const Palette& palette, const Progress& progress = {});
/// Hands level cells, which must be sorted, back to the recipes, discarding the designer's edits in them.
Result<Regenerated> releaseCells(const Level& level, const Cells& cells, const Palette& palette,
                                 const Progress& progress = {});

} // namespace levelweft
