#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace levelweft {

/// The folder of the Unity or Godot project that holds `folder`, or else `folder` itself.
QString projectRootOf(const QString& folder);
/// Whether `path` is below `folder`, once symbolic links are followed. Nothing is below an empty name.
bool liesWithin(const QString& path, const QString& folder);

/// The one way in which reading a model opens other files, so that it never takes one from outside the
/// project.
class ModelSideFiles {
public:
    /// `folder` is the palette's, or empty.
    ModelSideFiles(const QString& modelPath, const QString& folder);

    bool isModelOutside() const;
    /// The file that the model calls `name`. The cause of a failure is a predicate, such as "is missing".
    Result<QString> find(const QString& name);
    /// The same, but also by its last part beside the model, since exporters write paths of their own
    /// machine.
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
