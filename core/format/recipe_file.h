#pragma once

#include "core/model/level.h"

namespace levelweft {

/// The recipe file that belongs beside a level.
QString recipePathOf(const QString& levelPath);

/// Whether the text alone would not bring back the level's grid, rules, recipe or sections.
bool needsRecipeFile(const Level& level);

/// The contents of the recipe file: everything in `level` that its text does not hold. Paths are written
/// relative to `folder`. `earlierTexts` are digests of level texts from earlier runs of the recipes, by which
/// a load can tell that the text and the recipe file do not belong together.
QByteArray recipeJson(const Level& level, const QString& folder, const QStringList& earlierTexts = {});
/// `level` with the grid, rules, recipes and sections that `json` gives.
Result<Level> withRecipeJson(Level level, const QByteArray& json, const QString& folder);

/// The `earlierTexts` to write when saving `level` at `levelPath`. `stored` is what the existing recipe file
/// holds. If the recipes' output has changed, the digest of the text that is about to be replaced is added.
QStringList earlierTextsFor(const Level& level, const Level& stored, const QString& levelPath);

} // namespace levelweft
