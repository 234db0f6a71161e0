#pragma once

#include "core/model/palette/palette.h"

#include <optional>

class QWidget;

namespace levelweft {

/// Neither is set when the dialog was cancelled.
struct PrefabAnswer {
    std::optional<Prefab> edited;
    bool isRemoved = false;
};

/// Shows the form for one prefab, or for a new one if `original` has no name. A relative sprite path starts
/// from `folder`, the palette's, which is empty while the level has none.
PrefabAnswer askAboutPrefab(QWidget* parent, const Palette& palette, const Prefab& original,
                            const QString& folder);

} // namespace levelweft
