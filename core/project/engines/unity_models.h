#pragma once

#include "core/model/palette/palette.h"

#include <QHash>

namespace levelweft {

/// The name that `Resources.Load` takes for the file at `path` in a project; empty when a game cannot load
/// the file.
QString resourceName(const QString& path);

/// Adjusts the prefab so that its model looks as it does when a Unity game loads the model itself. Unity
/// mirrors X where Godot mirrors Z, which amounts to half a turn. It applies the import scale. And the
/// loader's rotation replaces that of the model's root, which therefore becomes the prefab's default
/// rotation. `folder` is the palette's folder.
void placeAsUnityDoes(Prefab& prefab, const QString& folder);

/// Finds the model that a .prefab file shows.
class UnityModels {
public:
    /// `files` are relative to the project. Those that are not models are ignored.
    UnityModels(const QStringList& files, QString projectFolder);

    /// Gives `prefab` the model that `text`, its .prefab file, refers to, provided that there is exactly one.
    void attach(Prefab& prefab, const QString& text) const;

private:
    /// The models' paths, by the guid in their .meta files.
    QHash<QString, QString> files_;
    QString folder_;
};

} // namespace levelweft
