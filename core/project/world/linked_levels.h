#pragma once

#include "core/rules/world/world.h"

namespace levelweft {

/// Reads the level at an absolute path. It is called on several threads.
using WorldLevelReader = std::function<std::shared_ptr<const WorldLevel>(const QString& path)>;

/// Reads the levels among `paths` for which `mayLink` is true, and every level that can be reached through
/// their exits.
WorldLevels linkedLevels(const QStringList& paths, const std::function<bool(const QString& path)>& mayLink,
                         const WorldLevelReader& read);

/// A quick look at a file's bytes: false when it is certain that none of its exits has a `next=`.
bool mayHaveLinks(const QString& path);

/// Whether the project of `paletteFolder` names the level as the start of its world.
bool isNamedStart(const QString& levelPath, const Palette& palette, const QString& paletteFolder);
/// Makes `start` the first level of the world formed by `members`. The palette records that only if `start`
/// is not already the default start, or if another member was recorded before.
void startWorldIn(const QString& start, const QStringList& members, Palette& palette,
                  const QString& paletteFolder);

} // namespace levelweft
