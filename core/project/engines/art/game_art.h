#pragma once

#include "core/base/progress.h"
#include "core/project/engines/game_project.h"

namespace levelweft {

/// Where the loader looks for the project's art.
QString artFolderOf(const GameProject& game);
/// Whether `copyArtToGame` has been run for this game.
bool hasArt(const GameProject& game);

/// The palette.json that applies in the game's level folder, else the one that its art last came from. Empty
/// when there is neither.
QString paletteFileOf(const GameProject& game);

/// Copies a project's tilesets, sprites and models into the game, with a catalog of its prefabs and levels.
/// The levels are those in the game's level folder, in `moreLevels`, in any folder given as `moreLevels`
/// before, and below the palette. An empty `paletteFile` means the built-in palette. Returns notes.
Result<QStringList> copyArtToGame(const GameProject& game, const QString& paletteFile,
                                  const QString& moreLevels = {}, const Progress& progress = {});
/// Runs `copyArtToGame` again if `folder` is in a game that has art, after levels or a palette there have
/// changed. The game keeps the palette that it has. Returns notes, and a failure is one of them.
QStringList renewGameArt(const QString& folder, const Progress& progress = {});

/// A sentence for the designer that names the palette and the folder that its art was copied to.
QString artSummary(const GameProject& game, const QString& paletteFile);

} // namespace levelweft
