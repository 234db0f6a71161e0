#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Makes the project's rules ask for and place `to` wherever they named the prefab `from`.
void renamePrefabInRules(Palette& palette, Name from, Name to);

/// Makes the dressing follow a layer's new name. When `isMerged`, the layer's art has become ordinary objects
/// of another, so its rules are switched off in this level.
void renameLayerInDressing(Palette& palette, Level& level, const QString& from, const QString& to,
                           bool isMerged);

} // namespace levelweft
