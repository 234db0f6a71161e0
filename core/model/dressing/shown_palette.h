#pragma once

#include "core/model/layer_states.h"
#include "core/model/level.h"

namespace levelweft {

/// The prefabs that a level's art stands in for, on those of its layers that `states` show.
std::vector<Name> prefabsUnderArt(const Level& level, const Palette& palette, const LayerStates& states);

/// The palette to draw a level with: in it, the prefabs under the art have nothing to draw. They keep their roles.
Palette shownPalette(const Level& level, Palette palette, const LayerStates& states);
/// The same for the layers that pictures of the level show.
Palette shownPalette(const Level& level, const Palette& palette);

} // namespace levelweft
