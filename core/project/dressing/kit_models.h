#pragma once

#include "core/edit/dressing/setup/kit_rules.h"
#include "core/project/models/model_kit.h"

namespace levelweft {

/// Adds a model to the palette as decor, and returns its prefab's name. Dressing must not change the
/// checker's verdict, so a model that the palette has only with a role, such as solid, gets a second prefab.
Name addArtModel(Palette& palette, Prefab model);

/// Adds the `models` that `setup` uses to the palette, with rules that replace any on `layer`. `setup` refers
/// to the models by their names in `models`. If `copies` is set, files from outside the project at `folder`
/// are first copied into it.
Result<> addKit(Palette& palette, KitSetup setup, const std::vector<Prefab>& models, const QString& layer,
                const QString& folder, bool copies);

} // namespace levelweft
