#pragma once

#include "core/model/palette/palette.h"
#include "ui/widgets/job.h"

#include <map>

namespace levelweft {

/// A project's cache of models. It preloads them on another thread, and keeps each until one of its files
/// changes.
class ProjectModels {
public:
    /// `loaded` is called once models have been read, since only then are their textures' files known.
    explicit ProjectModels(std::function<void()> loaded) : loaded_(std::move(loaded)) {}

    /// Gives each prefab the current version of its model, and returns the files to watch.
    QStringList attachTo(Palette& palette, const QString& folder);

private:
    struct CachedModel {
        ModelFile file;
        /// The `fileStamp` of each of the model's files, taken when the file was first found to belong to it.
        std::map<QString, QString> stamps;
    };

    void preload();

    std::function<void()> loaded_;
    /// Keyed by path, with one entry for each `ModelFile::fit` that prefabs use.
    std::multimap<QString, CachedModel> cache_;
    int version_ = 0;
    /// Whether every cached model has been read, or is being read.
    bool isPreloaded_ = true;
    Job job_;
};

} // namespace levelweft
