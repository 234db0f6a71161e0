#pragma once

#include "core/model/palette.h"

#include <optional>

class QWidget;

namespace levelweft {

/// Neither is set when the dialog was cancelled.
struct PrefabAnswer {
    std::optional<Prefab> edited;
    bool isRemoved = false;
};

/// Shows the form for one prefab, or for a new one if `original` has no name.
PrefabAnswer askAboutPrefab(QWidget* parent, const Palette& palette, const Prefab& original);

} // namespace levelweft
