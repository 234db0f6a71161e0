#pragma once

#include "core/project/models/model_kit.h"

class QWidget;

namespace levelweft {

struct KitAnswer {
    /// With the roles and the cell size that the designer chose.
    ModelKit kit;
    bool copies = false;
    bool setsCellSize = false;
};

/// Shows the models that were found. `folder` is the project's, or empty. Null when the designer declines.
std::optional<KitAnswer> askAboutKit(QWidget* parent, const ModelKit& kit, const QString& folder,
                                     bool isLevelEmpty);

} // namespace levelweft
