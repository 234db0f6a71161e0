#pragma once

#include "core/format/text/level_text.h"

#include <functional>

namespace levelweft {

/// A level that was read or imported, and what the designer should know about that.
struct LoadedLevel {
    Level level;
    QStringList notes;
    /// Set when the recipe file could not be read, so that the level was loaded without it.
    std::optional<Error> recipeProblem;
    /// Adds the tilesets and prefabs that came with an import to a palette. Null when there are none to add.
    std::function<void(Palette&)> addToPalette;
};

/// Reads a level's text and its recipe file. `badLines` also decides what happens when the recipe file cannot
/// be read: either the load fails, or the level comes back with a `recipeProblem`.
Result<LoadedLevel> loadLevel(const QString& path, BadLines badLines = BadLines::Refuse,
                              const Progress& progress = {}, OriginalText originalText = OriginalText::Keep);

/// Writes the level's companions, its recipe file and its text, each atomically and the text last, so that a
/// failure leaves the old text whole. A recipe file that cannot be read is left as it is. Returns notes.
Result<QStringList> saveLevel(const Level& level, const QString& path, const Progress& progress = {});

/// Rewrites the paths in the lines of a level that was read from the file `from`, so that once it is saved at
/// `to` they lead to the same files, or to copies that the save makes. `from` may be empty.
Level relinked(Level level, const QString& from, const QString& to);

/// `level` with what the recipe file beside `levelPath` holds, if there is one.
Result<Level> withRecipeFile(const Level& level, const QString& levelPath);
/// The error from reading the recipe file beside a level. Empty when that file is readable or absent.
std::optional<Error> recipeFileProblem(const QString& levelPath);

/// Hooks that look after one kind of file that a level's lines point at, such as heightmaps. Register them
/// with `Registration<Companion>`.
struct Companion {
    int order = 0;
    /// Runs before the text is replaced, and must leave whatever the old text points at as it is.
    std::function<Result<>(const Level&, const QString& levelPath, const Progress&)> write;
    /// Optional. Runs when a level has been read, so that a later save elsewhere can bring its files along.
    std::function<void(const Level&, const QString& levelPath)> opened;
    /// Optional. Does the work of `relinked` for this kind of file.
    std::function<Level(Level, const QString& from, const QString& to)> relink;
};

} // namespace levelweft
