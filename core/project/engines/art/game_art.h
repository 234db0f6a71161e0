#pragma once

#include "core/base/progress.h"
#include "core/project/engines/game_project.h"

namespace levelweft {

/// Where the loader looks for the project's art.
QString artFolderOf(const GameProject& game);
/// Whether art has been brought there.
bool hasArt(const GameProject& game);

/// The palette.json that applies in the game's level folder, else the one that its art last came from. Empty
/// when there is neither.
QString paletteFileOf(const GameProject& game);

/// Brings a project's tilesets, sprites and models to the game, with what the loader must know of its prefabs
/// and levels. Those are the levels in the game's level folder, in `moreLevels` and the folders that were
/// named so before, and below the palette. An empty `paletteFile` means the built-in palette. Returns notes.
Result<QStringList> bringArt(const GameProject& game, const QString& paletteFile,
                             const QString& moreLevels = {}, const Progress& progress = {});
/// A sentence that says whose art has gone where.
QString artSummary(const GameProject& game, const QString& paletteFile);

} // namespace levelweft
