#pragma once

#include "app/cli/command.h"
#include "core/rules/world/world_proof.h"

namespace levelweft {

struct LevelToCheck {
    Level level;
    Palette palette;
    QStringList notes;
};

/// The worlds that the levels named to `check` belong to, proved. Levels beside those that were named are
/// read as far as the proof needs them.
class CheckedWorlds {
public:
    CheckedWorlds(const Invocation& invocation, const QStringList& paths);

    /// With the movement that the command asks for. Safe on any thread.
    Result<LevelToCheck> levelAt(const QString& path) const;
    /// Empty for a level that is judged alone. Where only a part of a world was named, the world's problems
    /// count only in the levels that need keys from others.
    std::optional<Standing> standingOf(const QString& path) const;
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
