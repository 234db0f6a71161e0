#pragma once

#include "core/base/progress.h"
#include "core/model/palette/palette.h"

namespace levelweft {

/// Model files that are to become prefabs.
struct ModelKit {
    /// One for each file, with the model still where it was found, a name taken from the file, and a role
    /// guessed from its name and shape.
    std::vector<Prefab> prefabs;
    /// The width that most of the models share.
    double cellSize = 1;
    /// Notes on the files that cannot be shown, or only in part.
    QStringList notes;
};

/// The model files among `paths` and in the folders below them.
QStringList modelFilesAmong(const QStringList& paths);

/// Reads the models among `paths` and in the folders below them. `folder` is that of the project's palette,
/// and may be empty.
Result<ModelKit> surveyModels(const QStringList& paths, const QString& folder, const Progress& progress = {});

/// Where `copyIntoProject` puts the models that lie outside the project. Empty when there are none, or when
/// `folder` is empty. In a Unity or Godot project it is where the loader will find them.
QString copyFolderOf(const ModelKit& kit, const QString& folder);
/// Copies the models that lie outside the project, with their textures, to `copyFolderOf`, and points the
/// prefabs at the copies. No file is overwritten.
Result<ModelKit> copyIntoProject(ModelKit kit, const QString& folder);

/// Adds the kit's prefabs to the palette, and returns their names. An existing prefab of the same name is
/// given the model if it has no art of its own; otherwise the new prefab gets a free name. A model that the
/// palette already has is not added twice.
std::vector<Name> addModels(Palette& palette, const ModelKit& kit, const QString& folder);

} // namespace levelweft
