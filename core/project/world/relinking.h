#pragma once

#include "core/rules/world/world.h"

namespace levelweft {

/// An exit of a level.
struct ExitRef {
    const WorldLevel* level = nullptr;
    const ExitLink* exit = nullptr;
};

/// A change of one exit's `next=`, `entry=` and `id=`.
struct LinkChange {
    QString path;
    Object before;
    Object after;

    LinkChange reversed() const { return {path, after, before}; }
};

/// The changes that one edit on the world map makes to levels.
struct Relinking {
    std::vector<LinkChange> changes;
    /// The level in which the world starts afterwards, if the edit changes that. Otherwise empty.
    QString start;
};

/// Applies a change to its exit. The exit is found by prefab and position, since its slot differs between a
/// file and an open tab. Fails, and changes nothing, when the exit is gone.
Result<> applyLinkChange(Level& level, const LinkChange& change);

/// Links an exit to the spawn of the level at `path`. With an empty path, the exit ends the world.
Relinking leadTo(ExitRef from, const QString& path);
/// Makes two exits one doorway: each leads to the other.
Relinking joinDoorways(ExitRef one, ExitRef other);

/// Makes `moved` the level that follows `from`. If both levels have just one exit, `moved` is spliced out of
/// its place in the chain and in after `from`, so that no level is dropped. Otherwise this does the same as
/// `leadTo`. `world` is the world of `from`, and may be null.
Relinking putAfter(ExitRef from, const WorldLevel& moved, const World* world);

/// The exit at which a world ends, if it has just one such.
std::optional<ExitRef> onlyLastExit(const WorldLevels& levels);
/// A new level to follow `last`. It has the grid and rules of that exit's level, and the same kinds of spawn
/// and exit on a strip of the same ground, so that the world can still be finished.
Level levelToFollow(ExitRef last);

} // namespace levelweft
