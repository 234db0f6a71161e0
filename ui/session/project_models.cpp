#include "ui/session/project_models.h"

#include "core/base/parallel.h"
#include "core/model/meshes/model.h"
#include "core/project/disk_stamp.h"

namespace levelweft {

QStringList ProjectModels::attachTo(Palette& palette, const QString& folder) {
    const auto find = [](std::multimap<QString, CachedModel>& models, const ModelFile& file) {
        auto [entry, end] = models.equal_range(file.path());
        entry =
            std::find_if(entry, end, [&](const auto& each) { return each.second.file.fit() == file.fit(); });
        return entry == end ? nullptr : &entry->second;
    };
    const auto isCurrent = [](const CachedModel& cached) {
        return std::ranges::all_of(cached.stamps,
                                   [](const auto& stamp) { return fileStamp(stamp.first) == stamp.second; });
    };
    std::multimap<QString, CachedModel> used;
    QStringList watched;
    for (Prefab& prefab : palette.prefabs) {
        if (prefab.model.isEmpty()) {
            continue;
        }
        const QString path = prefab.model.path();
        CachedModel* cached = find(used, prefab.model);
        if (!cached) {
            const CachedModel* known = find(cache_, prefab.model);
            cached = &used.emplace(path,
                                   known && isCurrent(*known)
                                       ? *known
                                       : CachedModel{ModelFile(path, folder, prefab.model.fit(), ++version_)})
                          ->second;
            for (const QString& file :
                 cached->file.isLoaded() ? cached->file.loaded().files : QStringList(path)) {
                cached->stamps.try_emplace(file, fileStamp(file));
                watched += file;
            }
            isPreloaded_ = isPreloaded_ && known && known->file == cached->file;
        }
        prefab.model = cached->file;
    }
    cache_ = std::move(used);
    if (!std::exchange(isPreloaded_, true)) {
        preload();
    }
    watched.removeDuplicates();
    return watched;
}

void ProjectModels::preload() {
    std::vector<ModelFile> files;
    files.reserve(cache_.size());
    for (const auto& [path, cached] : cache_) {
        files.push_back(cached.file);
    }
    job_.start(
        [files](const Progress& progress) {
            parallelFor(files.size(), [&](std::size_t at) {
                if (!progress.cancelled()) {
                    files[at].loaded();
                }
            });
            return true;
        },
        [this](bool) { loaded_(); });
}

} // namespace levelweft
