#pragma once

#include "core/model/dressing/level_dressing.h"

namespace levelweft {

class Shell;

// The edits that the dressing's panel, commands and tool make to the current level. Each is one undo step,
// made after its dialog closes.

/// Sets up rules that dress `prefab` in a tilesheet. `path` is a picture, or a Tiled tileset with terrain
/// sets. If it is empty, the designer chooses one of the project's tilesets or a file.
void dressInSheet(Shell& shell, Name prefab, const QString& path = {});
void dressInKit(Shell& shell);
void addRuleLayer(Shell& shell);
/// Reopens the sheet or kit dialog that made the layer's rules, or the rule editor if neither did.
void setUpAgain(Shell& shell, const QString& layer);
void editRules(Shell& shell, const QString& layer, int rule = 0);
void removeRuleLayer(Shell& shell, const QString& layer);

/// Adds the project's dressing to the level, or runs it again.
void dressLevel(Shell& shell);
void changeDressing(Shell& shell, const QString& stepName, const std::function<void(LevelDressing&)>& change);

} // namespace levelweft
