#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace levelweft {

enum class Engine { Unity, Godot3, Godot4 };

/// A Unity or Godot project on disk.
struct GameProject {
    QString folder;
    Engine engine = Engine::Unity;

    /// Such as "Godot 4".
    QString engineName() const;
    /// Where `installLoader` puts the loader.
    QString loaderFolder() const;
    /// Where the loader looks for levels, unless it is told otherwise.
    QString levelFolder() const;
    /// Where the loader looks for prefabs.
    QString prefabFolder() const;
    /// Instructions to show once the loader is installed.
    QString firstSteps() const;
};

/// The Unity or Godot project that `folder` is, or is inside.
Result<GameProject> findGameProject(const QString& folder);

/// The files of a loader already in the project that differ from this version's, relative to its folder.
QStringList changedLoaderFiles(const GameProject& project);
/// Copies the engine's loader into the project, over any files of the same names, and makes its
/// `levelFolder`. In Godot it also enables the loader's export plugin.
Result<> installLoader(const GameProject& project);

} // namespace levelweft
