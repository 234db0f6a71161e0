#pragma once

#include "core/edit/dressing/setup/kit_rules.h"

class QWidget;

namespace levelweft {

struct FilledKit {
    KitSetup setup;
    /// The prefabs that were made for dropped models, which the palette does not have yet.
    std::vector<Prefab> newPrefabs;
    /// Whether their files are to be copied into the project.
    bool copies = true;
};

/// Lets the designer drop a kit's models on its slots, and turn each until a sample looks right. `folder` is
/// the project's. Null when it is cancelled.
std::optional<FilledKit> askToFillKit(QWidget* parent, const Palette& project, const QString& folder,
                                      const KitSetup& setup);

} // namespace levelweft
