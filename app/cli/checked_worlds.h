#pragma once

#include "app/cli/command.h"
#include "core/rules/world/world_proof.h"

namespace levelweft {

struct LevelToCheck {
    Level level;
    Palette palette;
    QStringList notes;
};

/// Proves the worlds that the levels given to `check` belong to. Other levels in the same folders are read if
/// the proof needs them.
class CheckedWorlds {
public:
    CheckedWorlds(const Invocation& invocation, const QStringList& paths);

    /// Loads a level, with the movement that --movement asks for. Safe on any thread.
    Result<LevelToCheck> levelAt(const QString& path) const;
    /// The level's place in its world; empty for a level that is in none. If only some of a world's levels
    /// were named, the world's problems are reported only for levels that need keys from other levels.
    std::optional<WorldContext> worldContextOf(const QString& path) const;
    /// The worlds of which every level was named.
    std::vector<const ProvedWorld*> whollyNamed() const;
    /// A level's path as it was written on the command line.
    QString asNamed(const QString& worldPath) const { return named_.value(worldPath, worldPath); }

private:
    bool isWhollyNamed(const World& world) const;

    const Invocation& invocation_;
    QHash<QString, QString> named_;
    /// The notes from reading the levels of the worlds.
    QHash<QString, QStringList> notes_;
    std::vector<ProvedWorld> worlds_;
};

} // namespace levelweft
