#pragma once

#include "core/model/palette.h"

#include <QHash>

namespace levelweft {

/// What `Resources.Load` calls the file at `path` in a project; empty when a game cannot load it.
QString resourceName(const QString& path);

/// Has the prefab show its model as a Unity game does that loads the model itself. Unity mirrors X where
/// Godot mirrors Z, which is half a turn; it applies the import's scale; and the loader's rotation takes the
/// place of that of the model's root, which therefore becomes the prefab's default. `folder` is the
/// palette's.
void placeAsUnityDoes(Prefab& prefab, const QString& folder);

/// Finds the model that a .prefab file shows.
class UnityModels {
public:
    /// `files` are relative to the project. Those that are no models are passed over.
    UnityModels(const QStringList& files, QString projectFolder);

    /// Gives `prefab` the model that the text of its file refers to, if that is just one.
    void attach(Prefab& prefab, const QString& text) const;

private:
    /// By the id in their .meta files.
    QHash<QString, QString> files_;
    QString folder_;
};

} // namespace levelweft
