#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/palette/palette.h"

namespace levelweft::ldtk {

struct ImportedLevel {
    /// The level's file name without ".txt", unique within the project.
    QString name;
    Level level;
    /// The level's position on the world map, in the form that `setWorldPlace` takes.
    QPointF place;
};

struct ImportedProject {
    /// The palette that was passed in, with the project's tilesets, prefabs, layers and rules added.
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
