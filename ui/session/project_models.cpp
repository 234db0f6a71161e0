#include "ui/session/project_models.h"

#include "core/base/parallel.h"
#include "core/model/meshes/model.h"
#include "core/project/disk_stamp.h"

namespace levelweft {

QStringList ProjectModels::attachTo(Palette& palette, const QString& folder) {
    const auto find = [](std::multimap<QString, Kept>& models, const ModelFile& file) {
        auto [entry, end] = models.equal_range(file.path());
        entry =
            std::find_if(entry, end, [&](const auto& each) { return each.second.file.fit() == file.fit(); });
        return entry == end ? nullptr : &entry->second;
    };
    const auto isCurrent = [](const Kept& kept) {
        return std::ranges::all_of(kept.stamps,
                                   [](const auto& stamp) { return fileStamp(stamp.first) == stamp.second; });
    };
    std::multimap<QString, Kept> used;
    QStringList watched;
    for (Prefab& prefab : palette.prefabs) {
        if (prefab.model.isEmpty()) {
            continue;
        }
        const QString path = prefab.model.path();
        Kept* kept = find(used, prefab.model);
        if (!kept) {
            const Kept* known = find(kept_, prefab.model);
            kept = &used.emplace(path, known && isCurrent(*known)
                                           ? *known
                                           : Kept{ModelFile(path, folder, prefab.model.fit(), ++version_)})
                        ->second;
            for (const QString& file :
                 kept->file.isLoaded() ? kept->file.loaded().files : QStringList(path)) {
                kept->stamps.try_emplace(file, fileStamp(file));
                watched += file;
            }
            isAhead_ = isAhead_ && known && known->file == kept->file;
        }
        prefab.model = kept->file;
    }
    kept_ = std::move(used);
    if (!std::exchange(isAhead_, true)) {
        readAhead();
    }
    watched.removeDuplicates();
    return watched;
}

void ProjectModels::readAhead() {
    std::vector<ModelFile> files;
    files.reserve(kept_.size());
    for (const auto& [path, kept] : kept_) {
        files.push_back(kept.file);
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
