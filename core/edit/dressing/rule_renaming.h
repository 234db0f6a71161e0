#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Makes the project's rules ask for and place `to` wherever they named the prefab `from`.
void renamePrefabInRules(Palette& palette, Name from, Name to);

/// Updates the rules and the level's dressing after a layer was renamed. `isMerged` means that it was merged
/// into another layer. Its art has then become ordinary objects, so its rules are switched off in this level.
void renameLayerInDressing(Palette& palette, Level& level, const QString& from, const QString& to,
                           bool isMerged);

} // namespace levelweft
