#pragma once

#include "core/model/level.h"

namespace levelweft {

/// The paths of the folder's .txt files in natural order: Level2 before Level10.
QStringList levelsIn(const QString& folder, bool withSubfolders = false);

/// A free path for a new level in `folder`. If `stem` is taken, the number at its end is counted up, or one
/// is added, starting at 2.
QString freeLevelPath(const QString& folder, const QString& stem);
/// Why `name` cannot be used for a level in `folder`; empty when it can. `renamed` is the level's present
/// path, or empty for a new level.
QString problemWithLevelName(const QString& folder, const QString& name, const QString& renamed = {});

/// Copies a level and its recipe file to a free name, which it returns.
Result<QString> duplicateLevel(const QString& path);

/// Renames a level and its recipe file, and rewrites the `next=` links to it in the folder's levels, except
/// those in `skipped`. Returns a note for each level whose links could not be rewritten.
Result<QStringList> renameLevel(const QString& path, const QString& newPath, const QStringList& skipped = {});
/// The levels among `paths` that have an object of `prefab`.
QStringList levelsUsing(const QStringList& paths, Name prefab);
/// The levels among `paths` that have an exit to the level called `name`.
QStringList levelsLeadingTo(const QStringList& paths, const QString& name);

/// Loads a level, applies `change`, and saves the level if it differs.
Result<> changeLevelFile(const QString& path, const std::function<void(Level&)>& change);

/// Redirects the level's `next=` links from `from` to `to`. Both are level names without an extension.
void followRename(Level& level, const QString& from, const QString& to);
void followRename(Object& exit, const QString& from, const QString& to);

/// Returns a change that does the same for the successive states of one level. The renamed level also gets
/// the new name as its title, if its title was the old name.
std::function<void(Level&)> renameFollower(const QString& from, const QString& to, bool isRenamed);

/// Moves a level and its recipe file to the system's trash.
Result<> trashLevel(const QString& path);

} // namespace levelweft
