#pragma once

#include "core/model/palette.h"
#include "ui/widgets/job.h"

#include <map>

namespace levelweft {

/// The models of a project. It reads them ahead on another thread, and keeps each until one of its files
/// changes.
class ProjectModels {
public:
    /// `loaded` is called once models have been read, since only then are their textures' files known.
    explicit ProjectModels(std::function<void()> loaded) : loaded_(std::move(loaded)) {}

    /// Gives each prefab the present version of its model, and returns the files to watch.
    QStringList attachTo(Palette& palette, const QString& folder);

private:
    struct Kept {
        ModelFile file;
        /// Each file as it was when it was first known to belong to the model.
        std::map<QString, QString> stamps;
    };

    void readAhead();

    std::function<void()> loaded_;
    /// By path, with one entry for each way in which prefabs fit it.
    std::multimap<QString, Kept> kept_;
    int version_ = 0;
    /// Whether every kept model has been read, or is being read.
    bool isAhead_ = true;
    Job job_;
};

} // namespace levelweft
