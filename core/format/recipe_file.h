#pragma once

#include "core/model/level.h"

namespace levelweft {

/// The recipe file that belongs beside a level.
QString recipePathOf(const QString& levelPath);

/// Whether the text alone would not bring back the level's grid, rules, recipe or sections.
bool needsRecipeFile(const Level& level);

/// Everything in `level` that its text does not hold. Paths are written relative to `folder`. `earlierTexts`
/// are the digests of texts that belong to other runs of the recipes.
QByteArray recipeJson(const Level& level, const QString& folder, const QStringList& earlierTexts = {});
/// `level` with the grid, rules, recipes and sections that `json` gives.
Result<Level> withRecipeJson(Level level, const QByteArray& json, const QString& folder);

/// The `earlierTexts` for saving `level` at `levelPath`, where the recipe file now reads as `stored`. When
/// the recipes' output has changed, the text that is about to be replaced joins them.
QStringList earlierTextsFor(const Level& level, const Level& stored, const QString& levelPath);

} // namespace levelweft
