#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"

#include <QStringList>

namespace levelweft {

struct ConvertedProject {
    /// The levels' files in the project's order, each with its number of objects.
    std::vector<std::pair<QString, qint64>> levels;
    QStringList notes;
};

/// Writes the levels of an LDtk project into `folder`, and its art, rules and world map into the palette at
/// `palettePath`, which is created if need be. Everything is read before anything is written. A replaced
/// level with hand edits is backed up by `withHandEditBackup`.
Result<ConvertedProject> convertLdtkProject(const QString& path, const QString& folder,
                                            const QString& palettePath, const Progress& progress = {});

} // namespace levelweft
