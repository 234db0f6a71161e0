#pragma once

#include "core/base/progress.h"
#include "core/model/palette.h"

namespace levelweft {

/// Model files that are to become prefabs.
struct ModelKit {
    /// Each has its model where it was found, a name after its file, and a role guessed from its name and
    /// shape.
    std::vector<Prefab> prefabs;
    /// The width that most of them share.
    double cellSize = 1;
    /// Sentences about the files that cannot be shown, or not whole.
    QStringList notes;
};

/// The model files among `paths` and in the folders below them.
QStringList modelFilesAmong(const QStringList& paths);

/// Reads those models, for the project whose palette is in `folder`, which may be empty.
Result<ModelKit> surveyModels(const QStringList& paths, const QString& folder, const Progress& progress = {});

/// Where `copyIntoProject` puts the models that lie outside the project; empty when none do, or when there is
/// no folder. In a Unity or Godot project it is where the loader will find them.
QString copyFolderOf(const ModelKit& kit, const QString& folder);
/// Copies those models there with their textures, and has the prefabs use the copies. No file is written
/// over.
Result<ModelKit> copyIntoProject(ModelKit kit, const QString& folder);

/// Adds the prefabs, and returns their names. A listed prefab of the same name is given the model if it has
/// no art of its own; otherwise the new one gets a free name. A model that is listed already is not added
/// twice.
std::vector<Name> addModels(Palette& palette, const ModelKit& kit, const QString& folder);

} // namespace levelweft
