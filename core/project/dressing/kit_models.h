#pragma once

#include "core/edit/dressing/setup/kit_rules.h"
#include "core/project/models/model_kit.h"

namespace levelweft {

/// Lists a model as art, and returns its prefab's name. Art has no role, so that dressing changes no verdict:
/// if the palette has the model only as a solid or a floor, it gets a second prefab.
Name addArtModel(Palette& palette, Prefab model);

/// Adds those of `models` that the kit uses to the palette, and rules that replace any on `layer`. The setup
/// names them as `models` does. With `copies`, files from elsewhere are copied into the project at `folder`
/// first.
Result<> addKit(Palette& palette, KitSetup setup, const std::vector<Prefab>& models, const QString& layer,
                const QString& folder, bool copies);

} // namespace levelweft
