#include "app/cli/checked_worlds.h"

#include "core/base/files.h"
#include "core/format/palette_file.h"
#include "core/model/palette/world_map.h"
#include "core/project/level_folder.h"
#include "core/project/world/linked_levels.h"

#include <QFileInfo>

#include <mutex>

namespace levelweft {
namespace {

/// The levels in the folders of `paths`. Empty when a single level was named and no other level can affect
/// it, by a carried key or by an entry point.
QStringList levelsBeside(const QStringList& paths) {
    QStringList folders;
    for (const QString& path : paths) {
        if (path.endsWith(".txt", Qt::CaseInsensitive)) {
            folders += QFileInfo(path).absolutePath();
        }
    }
    folders.removeDuplicates();
    QStringList levels;
    for (const QString& folder : folders) {
        levels += levelsIn(folder);
    }
    const auto mayAffect = [&](const QString& other) {
        return worldPathOf(other) != worldPathOf(paths.front()) && fileMayContain(other, {"carry", "entry"});
    };
    const auto paletteMayAffect = [&] {
        const QString palette = findPaletteFile(folders.front());
        return !palette.isEmpty() && fileMayContain(palette, {"\"carry\""});
    };
    const bool isAlone = levels.size() < 2 && paths.size() < 2;
    return isAlone || (paths.size() == 1 && !paletteMayAffect() && std::ranges::none_of(levels, mayAffect))
               ? QStringList()
               : levels;
}

} // namespace

CheckedWorlds::CheckedWorlds(const Invocation& invocation, const QStringList& paths)
    : invocation_(invocation) {
    for (const QString& path : paths) {
        named_[worldPathOf(path)] = path;
    }
    std::mutex mutex;
    const auto read = [&](const QString& path) {
        const Result<LevelToCheck> loaded = levelAt(asNamed(path));
        if (loaded && !loaded->notes.isEmpty()) {
            const std::scoped_lock lock(mutex);
            notes_[path] = loaded->notes;
        }
        return std::make_shared<const WorldLevel>(path, loaded.map(&LevelToCheck::level),
                                                  loaded ? loaded->palette : Palette());
    };
    const auto isStart = [&](const WorldLevel& level) {
        if (worldStarts(level.palette).isEmpty()) {
            return false;
        }
        const QString named = invocation.values.text("palette");
        const QString file = named.isEmpty() ? findPaletteFile(QFileInfo(level.path).path()) : named;
        return isNamedStart(level.path, level.palette, QFileInfo(file).absolutePath());
    };
    worlds_ = proveWorldsAmong(linkedLevels(levelsBeside(paths), mayHaveLinks, read), isStart);
}

Result<LevelToCheck> CheckedWorlds::levelAt(const QString& path) const {
    if (const std::optional<WorldMember> member = memberAt(worlds_, path);
        member && !member->level().problem) {
        return LevelToCheck{member->level().level, member->level().palette,
                            notes_.value(member->level().path)};
    }
    return paletteOf(invocation_, path).and_then([&](Palette palette) -> Result<LevelToCheck> {
        if (QFileInfo(path).isDir()) {
            return fail("this folder cannot be read", path);
        }
        return importLevel(path, {.palette = palette, .originalText = OriginalText::Drop})
            .map([&](LoadedLevel loaded) {
                if (const qsizetype movement = movementNames().indexOf(invocation_.values.text("movement"));
                    movement >= 0) {
                    loaded.level.rules.movement = static_cast<Movement>(movement);
                }
                if (loaded.addToPalette) {
                    loaded.addToPalette(palette);
                }
                return LevelToCheck{loaded.level, palette, loaded.notes};
            });
    });
}

bool CheckedWorlds::isWhollyNamed(const World& world) const {
    return std::ranges::all_of(world.levels(),
                               [&](const auto& level) { return named_.contains(level->path); });
}

std::optional<WorldContext> CheckedWorlds::worldContextOf(const QString& path) const {
    const std::optional<WorldMember> member = memberAt(worlds_, path);
    if (!member) {
        return std::nullopt;
    }
    WorldContext worldContext = member->worldContext();
    if (!worldContext.borrowsKeys() && !worldContext.problems.empty() &&
        !isWhollyNamed(member->proved->world)) {
        worldContext.problems.clear();
    }
    return worldContext;
}

std::vector<const ProvedWorld*> CheckedWorlds::whollyNamed() const {
    std::vector<const ProvedWorld*> whole;
    for (const ProvedWorld& proved : worlds_) {
        if (isWhollyNamed(proved.world)) {
            whole.push_back(&proved);
        }
    }
    return whole;
}

} // namespace levelweft
