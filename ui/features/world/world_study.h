#pragma once

#include "core/rules/world/world_proof.h"

namespace levelweft {

/// The levels of a folder as they stand at one moment, in their tabs or else on disk. Any thread may use it.
struct FolderSnapshot {
    struct Tab {
        Level level;
        /// Differs for each state of each tab.
        QString version;
        bool isOnHold = false;
    };

    /// Text that changes whenever the level, or the palette that it is seen with, does.
    QString versionOf(const QString& path) const;
    std::shared_ptr<const WorldLevel> read(const QString& path, const Progress& progress = {}) const;
    bool mayCheck(const QString& path) const { return !isOnHold && !tabs.value(path).isOnHold; }

    QString folder;
    /// In natural order.
    QStringList paths;
    /// By path.
    QHash<QString, Tab> tabs;
    Palette palette;
    QString paletteFolder;
    /// Counts the palette's changes, apart from those of the world map.
    int paletteVersion = 0;
    /// Whether nothing may be checked, as while the palette is damaged.
    bool isOnHold = false;
};

/// The proved worlds of a folder.
struct WorldStudy {
    struct Entry {
        QString version;
        /// Null for a level that is not linked to any other.
        std::shared_ptr<const WorldLevel> level;
    };

    WorldStudy() = default;
    /// Reads and searches again only the levels that have changed since `earlier`.
    WorldStudy(FolderSnapshot taken, const WorldStudy& earlier, const Progress& progress);

    std::optional<WorldMember> memberAt(const QString& path) const {
        return levelweft::memberAt(worlds, path);
    }
    /// Empty for a level that is in no world.
    std::optional<WorldContext> worldContextOf(const QString& path) const;
    /// The paths of the levels in the same world as `path`, its start first. Just `path` for a level that is
    /// in no world.
    QStringList pathsInWorldOf(const QString& path) const;
    /// The level at `path`. One that is in no world was not kept, and is read now.
    std::shared_ptr<const WorldLevel> levelAt(const QString& path, const Progress& progress = {}) const;

    FolderSnapshot snapshot;
    /// By path.
    QHash<QString, Entry> entries;
    std::vector<ProvedWorld> worlds;
};

} // namespace levelweft
