#pragma once

#include "core/model/objects/object.h"

#include <QStringList>

#include <memory>

namespace levelweft {

struct Model;

/// A prefab's model: one version of its file, which is read when it is first asked for. Copies share what is
/// read. Safe on any thread.
class ModelFile {
public:
    /// How the game's engine turns and scales the file as it imports it.
    struct Fit {
        Vec3 rotation;
        float scale = 1;

        bool operator==(const Fit&) const = default;
    };

    ModelFile() = default;
    /// `path` is absolute. Textures and other side files are read only from the project that `folder` lies
    /// in, and from the model's own folder. A `version` tells apart two states of the same files.
    ModelFile(QString path, QString folder, Fit fit, int version = 0);

    bool isEmpty() const { return path_.isEmpty(); }
    const QString& path() const { return path_; }
    const Fit& fit() const { return fit_; }
    /// Reads the model on the first call. `isEmpty()` must be false. The reference is valid for as long as
    /// any copy lives.
    const Model& loaded() const;
    /// Whether `loaded` would return at once.
    bool isLoaded() const;

    bool operator==(const ModelFile& other) const {
        return path_ == other.path_ && fit_ == other.fit_ && version_ == other.version_;
    }

private:
    struct Shared;

    QString path_;
    Fit fit_;
    int version_ = 0;
    std::shared_ptr<Shared> shared_;
};

/// The extensions of the supported model files, in lower case and without the dot.
const QStringList& modelExtensions();
bool hasModelExtension(const QString& path);

} // namespace levelweft
