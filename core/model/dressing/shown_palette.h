#pragma once

#include "core/model/layer_states.h"
#include "core/model/level.h"

namespace levelweft {

/// The kind of view. In 3D, tile art on XZ lies flat, so it replaces only the floors and the plain walls are
/// still drawn.
enum class SeenIn { TwoD, ThreeD };

/// The plain prefabs that are not drawn because art replaces them, on a dressing layer that is visible in
/// `states`.
std::vector<Name> prefabsUnderArt(const Level& level, const Palette& palette, const LayerStates& states,
                                  SeenIn seen);

/// `states`, with the layers of the level's dressing shown or hidden.
LayerStates withArtShown(LayerStates states, const Level& level, bool isShown);

/// `palette`, in which these prefabs have nothing to draw. They keep their roles.
Palette withPrefabsHidden(Palette palette, const std::vector<Name>& prefabs);

/// The palette for pictures and exports of a level: the prefabs under its art have no look.
Palette shownPalette(const Level& level, const Palette& palette, SeenIn seen = SeenIn::ThreeD);

} // namespace levelweft
