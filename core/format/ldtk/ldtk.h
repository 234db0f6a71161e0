#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/palette.h"

namespace levelweft::ldtk {

struct ImportedLevel {
    /// A file's name without ".txt", which no other of the project's levels has.
    QString name;
    Level level;
    /// As `setWorldPlace` takes it.
    QPointF place;
};

struct ImportedProject {
    /// The palette that it was imported into, with the project's tilesets, prefabs, layers and rules.
    Palette palette;
    /// In the project's order, and already dressed.
    std::vector<ImportedLevel> levels;
    QStringList notes;
};

/// Reads an .ldtk file and its separate levels, and writes nothing. `levelFolder` is where the levels will
/// lie.
Result<ImportedProject> importProject(const QString& path, const Palette& palette, const QString& levelFolder,
                                      const Progress& progress = {});

} // namespace levelweft::ldtk
