#pragma once

#include "core/model/dressing/level_dressing.h"

namespace levelweft {

class Shell;

// What the dressing's panel, commands and tool do to the level in front. Each is one undo step, after its
// dialog.

/// `path` is a sheet, or one of Tiled's tilesets with terrain sets. With none, the designer chooses one of
/// the project's or a file.
void dressInSheet(Shell& shell, Name prefab, const QString& path = {});
void dressInKit(Shell& shell);
void addRuleLayer(Shell& shell);
/// Opens the sheet or kit dialog that made the layer's rules again.
void setUpAgain(Shell& shell, const QString& layer);
void editRules(Shell& shell, const QString& layer, int rule = 0);
void removeRuleLayer(Shell& shell, const QString& layer);

/// Adds the project's dressing to the level, or runs it again.
void dressLevel(Shell& shell);
void changeDressing(Shell& shell, const QString& stepName, const std::function<void(LevelDressing&)>& change);

} // namespace levelweft
