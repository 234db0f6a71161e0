#pragma once

#include "core/generate/regenerate.h"

class QWidget;

namespace levelweft {

/// Shows what `request` makes of `level` with many seeds, from the easiest to the hardest, and returns the
/// seed that the designer clicks.
std::optional<qint64> chooseSeed(QWidget* parent, const Level& level, const RecipeRequest& request,
                                 const Palette& palette);

} // namespace levelweft
