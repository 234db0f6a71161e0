#pragma once

#include "core/rules/world/world.h"

namespace levelweft {

/// Reads the level at an absolute path. It is called on several threads.
using WorldLevelReader = std::function<std::shared_ptr<const WorldLevel>(const QString& path)>;

/// Those of `paths` that `mayLink`, and every level that their exits lead to.
WorldLevels linkedLevels(const QStringList& paths, const std::function<bool(const QString& path)>& mayLink,
                         const WorldLevelReader& read);

/// A quick look at a file's bytes: false when it is certain that none of its exits has a `next=`.
bool mayHaveLinks(const QString& path);

/// Whether the project of `paletteFolder` names the level as the start of its world.
bool isNamedStart(const QString& levelPath, const Palette& palette, const QString& paletteFolder);
/// Has the world of the levels at `members` start in `start`. The palette names it only if it would not be
/// the start anyway.
void startWorldIn(const QString& start, const QStringList& members, Palette& palette,
                  const QString& paletteFolder);

} // namespace levelweft
