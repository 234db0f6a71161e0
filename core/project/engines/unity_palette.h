#pragma once

#include "core/base/progress.h"
#include "core/model/palette/palette.h"

namespace levelweft {

struct ImportedPalette {
    Palette palette;
    int added = 0;
    QStringList notes;
};

/// `palette` with an entry for each prefab and model under the Resources folders of the Unity project at
/// `folder`, named as `Resources.Load` takes it. Existing entries stay as they are, but get their model if
/// they have no art of their own. A new entry takes its role, layer and picture from the built-in prefab or
/// family of its name, and its rotation from the prefab's root.
Result<ImportedPalette> importUnityPalette(const QString& folder, Palette palette,
                                           const Progress& progress = {});

} // namespace levelweft
