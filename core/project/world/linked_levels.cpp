#include "core/project/world/linked_levels.h"

#include "core/base/files.h"
#include "core/base/natural_order.h"
#include "core/base/parallel.h"
#include "core/model/palette/world_map.h"
#include "core/project/level_folder.h"

#include <QFileInfo>
#include <QSet>

namespace levelweft {

WorldLevels linkedLevels(const QStringList& paths, const std::function<bool(const QString&)>& mayLink,
                         const WorldLevelReader& read) {
    QStringList batch;
    for (const QString& path : paths) {
        batch += worldPathOf(path);
    }
    batch.removeDuplicates();
    WorldLevels levels;
    QSet<QString> known;
    for (bool areTargets = false; !batch.isEmpty(); areTargets = true) {
        WorldLevels fresh(batch.size());
        parallelFor(fresh.size(), [&](std::size_t at) {
            const QString& path = batch.at(static_cast<qsizetype>(at));
            fresh[at] = areTargets || mayLink(path) ? read(path) : nullptr;
        });
        std::erase(fresh, nullptr);
        for (const auto& level : fresh) {
            known += level->path;
            levels.push_back(level);
        }
        batch.clear();
        for (const auto& level : fresh) {
            for (const ExitLink& exit : level->links.exits) {
                if (!exit.isLast() && !known.contains(exit.next) && QFileInfo(exit.next).isFile()) {
                    known += exit.next;
                    batch += exit.next;
                }
            }
        }
    }
    return levels;
}

bool mayHaveLinks(const QString& path) {
    return fileMayContain(path, {"next"});
}

bool isNamedStart(const QString& levelPath, const Palette& palette, const QString& paletteFolder) {
    return worldStarts(palette).contains(worldKeyOf(levelPath, paletteFolder));
}

void startWorldIn(const QString& start, const QStringList& members, Palette& palette,
                  const QString& paletteFolder) {
    const QStringList starts = worldStarts(palette);
    QStringList named;
    for (const QString& member : members) {
        if (const QString key = worldKeyOf(member, paletteFolder); starts.contains(key)) {
            named += key;
        }
    }
    if (!named.isEmpty() || std::ranges::min(members, naturalOrder()) != start) {
        setWorldStart(palette, worldKeyOf(start, paletteFolder), named);
    }
}

} // namespace levelweft
