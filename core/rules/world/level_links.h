#pragma once

#include "core/rules/arrival.h"
#include "core/rules/playfield/role_index.h"

#include <QHash>

namespace levelweft {

/// An exit, and where it leads.
struct ExitLink {
    ObjectId id = 0;
    Object object;
    /// The absolute path of the level that follows. Empty for an exit that finishes the world.
    QString next;
    /// The `id` to arrive at there. Empty for its spawn.
    QString entry;

    bool isLast() const { return next.isEmpty(); }
};

/// Whether a key or switch has `carry=true`, so that it works in every level of its world.
bool isCarried(const Object& object, const Prefab& prefab);

inline ChannelName nameOf(const Channel& channel) {
    return {channel.link, channel.isSwitch};
}

/// All that ties a level to the others of its world.
struct LevelLinks {
    LevelLinks() = default;
    LevelLinks(const Level& level, const Palette& palette, const QString& path);

    /// The channel that a key or a lock is on; else null.
    const Channel* channelOf(ObjectId id) const;
    bool hasLocksOf(const ChannelName& name) const;
    /// The object that `entry=` names. Empty, which stands for the spawn, when there is none.
    std::optional<ObjectId> entrance(const QString& entry) const;

    struct CarriedKey {
        ObjectId id = 0;
        ChannelName channel;
        bool isSmall = false;
    };

    std::vector<ExitLink> exits;
    std::optional<ObjectId> spawn;
    std::vector<Channel> channels;
    std::vector<CarriedKey> carriedKeys;
    /// The small keys that cannot be carried out of this level, and all its small doors. Both are sorted.
    ObjectIds ownSmallKeys;
    ObjectIds smallDoors;
    QHash<QString, ObjectId> ids;
};

} // namespace levelweft
