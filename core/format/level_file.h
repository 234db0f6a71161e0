#pragma once

#include "core/format/level_text.h"

#include <functional>

namespace levelweft {

/// A level that was read or imported, and what the designer should know about that.
struct LoadedLevel {
    Level level;
    QStringList notes;
    /// Why the level came without its recipe file.
    std::optional<Error> recipeProblem;
    /// Gives a palette the tilesets and prefabs that came with an import. Null when it has them all.
    std::function<void(Palette&)> addToPalette;
};

/// Reads a level's text and its recipe file. A recipe file that cannot be read is treated as bad lines are:
/// the level is refused, or else it is kept and has a `recipeProblem`.
Result<LoadedLevel> loadLevel(const QString& path, BadLines badLines = BadLines::Refuse,
                              const Progress& progress = {}, Spelling spelling = Spelling::Keep);

/// Writes the level's companions, its recipe file and its text, each atomically and the text last, so that a
/// failure leaves the old text whole. A recipe file that cannot be read is left as it is. Returns notes.
Result<QStringList> saveLevel(const Level& level, const QString& path, const Progress& progress = {});

/// The level that came from the file `from`, as it must be saved at `to` for the paths in its lines to lead
/// to the same files, or to copies that the save makes. `from` may be empty.
Level relinked(Level level, const QString& from, const QString& to);

/// `level` with what the recipe file beside `levelPath` holds, if there is one.
Result<Level> withRecipeFile(const Level& level, const QString& levelPath);
/// Why the recipe file beside a level cannot be read, if there is one and it cannot.
std::optional<Error> recipeFileProblem(const QString& levelPath);

/// Files that a level's lines point at, such as heightmaps. Register one with `Registration<Companion>`.
struct Companion {
    int order = 0;
    /// Runs before the text is replaced, and must leave whatever the old text points at as it is.
    std::function<Result<>(const Level&, const QString& levelPath, const Progress&)> write;
    /// Optional. Runs when a level has been read, so that a later save elsewhere can bring its files along.
    std::function<void(const Level&, const QString& levelPath)> opened;
    /// Optional. Its part of `relinked`.
    std::function<Level(Level, const QString& from, const QString& to)> relink;
};

} // namespace levelweft
