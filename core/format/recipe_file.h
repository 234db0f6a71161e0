#pragma once

#include "core/model/level.h"

namespace levelweft {

/// The recipe file that belongs beside a level.
QString recipePathOf(const QString& levelPath);

/// Whether the text alone would not bring back the level's grid, rules, recipe or sections.
bool needsRecipeFile(const Level& level);

/// Everything in `level` that its text does not hold. Paths are written relative to `folder`.
QByteArray recipeJson(const Level& level, const QString& folder);
/// `level` with the grid, rules, recipe and sections that `json` gives.
Result<Level> withRecipeJson(Level level, const QByteArray& json, const QString& folder);

} // namespace levelweft
