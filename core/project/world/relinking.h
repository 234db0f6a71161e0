#pragma once

#include "core/rules/world/world.h"

namespace levelweft {

/// An exit of a level.
struct ExitOf {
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

/// What one gesture on the world map does.
struct Relinking {
    std::vector<LinkChange> changes;
    /// The level in which the world starts afterwards, where it has to be named. Else empty.
    QString start;
};

/// Finds the exit by its prefab and position, since its slot differs between a file and a tab. Fails, and
/// changes nothing, when it is gone.
Result<> applyLinkChange(Level& level, const LinkChange& change);

/// Leads an exit to the spawn of the level at `path`. With an empty one, it becomes a last exit.
Relinking leadTo(ExitOf from, const QString& path);
/// Makes two exits one doorway: each leads to the other.
Relinking joinDoorways(ExitOf one, ExitOf other);

/// Makes `moved` the level that follows `from`. Where both are plain links of a chain, with one exit each,
/// `moved` is taken out of its place and leads on to what followed before, so that no level is dropped.
/// Otherwise it is `leadTo`. `world` is that of `from`, and may be null.
Relinking putAfter(ExitOf from, const WorldLevel& moved, const World* world);

/// The exit at which a world ends, if it has just one such.
std::optional<ExitOf> onlyLastExit(const WorldLevels& levels);
/// A level to follow `last`, with its grid and rules, and a spawn and an exit like its own on a strip of its
/// ground, so that the world can still be finished.
Level levelToFollow(ExitOf last);

} // namespace levelweft
