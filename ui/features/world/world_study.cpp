#include "ui/features/world/world_study.h"

#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/project/disk_stamp.h"
#include "core/project/world/linked_levels.h"

#include <QFileInfo>

namespace levelweft {
namespace {

bool mentionsNext(const Level& level) {
    return !level.objects
                .idsWhere([](const Object& object) {
                    return !object.fields.isEmpty() &&
                           object.fields.view().find("next") != std::string_view::npos;
                })
                .empty();
}

} // namespace

QString FolderSnapshot::versionOf(const QString& path) const {
    const auto tab = tabs.constFind(path);
    return QString::number(paletteVersion) + (mayCheck(path) ? ' ' : '!') +
           (tab == tabs.constEnd() ? diskStamp(path) : tab->version);
}

std::shared_ptr<const WorldLevel> FolderSnapshot::read(const QString& path, const Progress& progress) const {
    const Result<Palette> prefabs = QFileInfo(path).path() == folder ? palette : paletteFor(path);
    const Result<Level> level = prefabs.and_then([&](const Palette&) -> Result<Level> {
        if (const auto tab = tabs.constFind(path); tab != tabs.constEnd()) {
            return tab->level;
        }
        return loadLevel(path, BadLines::Keep, progress, OriginalText::Drop)
            .and_then([](const LoadedLevel& loaded) {
                return loaded.recipeProblem ? Result<Level>(fail(*loaded.recipeProblem)) : loaded.level;
            });
    });
    return std::make_shared<const WorldLevel>(path, level, prefabs.value_or(palette));
}

WorldStudy::WorldStudy(FolderSnapshot taken, const WorldStudy& earlier, const Progress& progress)
    : snapshot(std::move(taken)) {
    for (const QString& path : snapshot.paths) {
        entries[path].version = snapshot.versionOf(path);
    }
    const auto unchanged = [&](const QString& path) {
        const auto known = earlier.entries.constFind(path);
        return known != earlier.entries.constEnd() && known->version == entries.value(path).version ? &*known
                                                                                                    : nullptr;
    };
    const auto mayLink = [&](const QString& path) {
        if (const Entry* known = unchanged(path)) {
            return known->level != nullptr;
        }
        const auto tab = snapshot.tabs.constFind(path);
        return tab == snapshot.tabs.constEnd() ? mayHaveLinks(path) : mentionsNext(tab->level);
    };
    const auto read = [&](const QString& path) {
        const Entry* known = unchanged(path);
        return known && known->level ? known->level : snapshot.read(path, progress);
    };
    const WorldLevels levels =
        snapshot.isOnHold ? WorldLevels() : linkedLevels(snapshot.paths, mayLink, read);
    for (const auto& level : levels) {
        if (entries.contains(level->path)) {
            entries[level->path].level = level;
        }
    }
    const auto isStart = [&](const WorldLevel& level) {
        return isNamedStart(level.path, snapshot.palette, snapshot.paletteFolder);
    };
    worlds = proveWorldsAmong(levels, isStart, progress);
}

std::optional<WorldContext> WorldStudy::worldContextOf(const QString& path) const {
    const std::optional<WorldMember> member = memberAt(path);
    return member ? std::optional(member->worldContext()) : std::nullopt;
}

QStringList WorldStudy::pathsInWorldOf(const QString& path) const {
    const std::optional<WorldMember> member = memberAt(path);
    if (!member) {
        return {path};
    }
    QStringList paths;
    for (const int level : member->proved->world.playOrder()) {
        paths += member->proved->world[level].path;
    }
    return paths;
}

std::shared_ptr<const WorldLevel> WorldStudy::levelAt(const QString& path, const Progress& progress) const {
    const std::shared_ptr<const WorldLevel> linked = entries.value(path).level;
    return linked ? linked : snapshot.read(path, progress);
}

} // namespace levelweft
