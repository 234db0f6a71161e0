#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace levelweft {

/// The folder of the Unity or Godot project that holds `folder`, or else `folder` itself.
QString projectRootOf(const QString& folder);
/// Whether `path` is inside `folder`, once symbolic links are followed. False if `folder` is empty.
bool liesWithin(const QString& path, const QString& folder);

/// Finds the files that a model refers to, such as its textures and buffers. The model reader opens files
/// only through this class, which refuses those outside the project.
class ModelSideFiles {
public:
    /// `folder` is the palette's, or empty.
    ModelSideFiles(const QString& modelPath, const QString& folder);

    bool isModelOutside() const;
    /// The path of the file that the model calls `name`. An error's cause is worded to follow the file's
    /// name, as "is missing" does.
    Result<QString> find(const QString& name);
    /// Like `find`, but also looks for the bare file name beside the model and in a Textures folder, since
    /// exporters write paths that exist only on their own machine.
    Result<QString> findTexture(const QString& name);

    /// The model's own file, those that were found, and those that are missing.
    const QStringList& files() const { return files_; }

private:
    QString pathOf(const QString& name) const;
    bool mayRead(const QString& path) const;

    QString modelFolder_;
    QString project_;
    QStringList files_;
};

} // namespace levelweft
