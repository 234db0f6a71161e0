#pragma once

#include "core/model/layer_states.h"
#include "core/model/level.h"

namespace levelweft {

/// In 3D, tiles that lie flat on XZ stand in only for floors, and the walls stay.
enum class SeenIn { TwoD, ThreeD };

/// The prefabs that a level's art stands in for, on those of its layers that `states` show.
std::vector<Name> prefabsUnderArt(const Level& level, const Palette& palette, const LayerStates& states,
                                  SeenIn seen);

/// `states`, with the layers of the level's dressing shown or hidden.
LayerStates withArtShown(LayerStates states, const Level& level, bool isShown);

/// `palette`, in which these prefabs have nothing to draw. They keep their roles.
Palette withoutLooks(Palette palette, const std::vector<Name>& prefabs);

/// The palette for pictures and exports of a level: the prefabs under its art have no look.
Palette shownPalette(const Level& level, const Palette& palette, SeenIn seen = SeenIn::ThreeD);

} // namespace levelweft
