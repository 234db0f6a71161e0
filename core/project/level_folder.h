#pragma once

#include "core/model/level.h"

namespace levelweft {

/// The paths of the folder's .txt files in natural order: Level2 before Level10.
QStringList levelsIn(const QString& folder, bool withSubfolders = false);

/// A quick look at a file's bytes, which spares reading most levels in full: false when it is certain that
/// the file holds none of `words`.
bool mayHold(const QString& path, std::initializer_list<std::string_view> words);

/// `stem` with the lowest number from its own, or from 2, that makes a new level's path in `folder`.
QString freeLevelPath(const QString& folder, const QString& stem);
/// Why a new level in `folder`, or the one at the path `renamed`, cannot be called `name`; empty when it can.
QString problemWithLevelName(const QString& folder, const QString& name, const QString& renamed = {});

/// Copies a level and its recipe file to a free name, which it returns.
Result<QString> duplicateLevel(const QString& path);

/// Renames a level and its recipe file, and rewrites the `next=` links to it in the folder's levels, except
/// those in `skipped`. Returns a note for each level that could not follow.
Result<QStringList> renameLevel(const QString& path, const QString& newPath, const QStringList& skipped = {});
/// Those of `paths` that hold a prefab, and those that have an exit to the level called `name`.
QStringList levelsUsing(const QStringList& paths, Name prefab);
QStringList levelsLeadingTo(const QStringList& paths, const QString& name);

/// Changes a level on disk. One that comes out as it was is not written.
Result<> changeLevelFile(const QString& path, const std::function<void(Level&)>& change);

/// Points the level's `next=` links to `from` at `to`. Both are level names without an extension.
void followRename(Level& level, const QString& from, const QString& to);

/// Moves a level and its recipe file to the system's trash.
Result<> trashLevel(const QString& path);

} // namespace levelweft
