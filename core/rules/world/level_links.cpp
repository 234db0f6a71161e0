#include "core/rules/world/level_links.h"

#include "core/model/objects/identity.h"
#include "core/rules/next_level.h"

namespace levelweft {

bool isCarried(const Object& object, const Prefab& prefab) {
    return valueOrDefault(object.fields, prefab.properties, QStringLiteral("carry"))
               .compare("true", Qt::CaseInsensitive) == 0;
}

LevelLinks::LevelLinks(const Level& level, const Palette& palette, const QString& path)
    : ids(IdTable(level.objects).owners) {
    const RoleIndex roles(level, palette);
    channels = roles.channels;
    if (!roles.spawns.empty()) {
        spawn = roles.spawns.front();
    }
    exits.reserve(roles.exits.size());
    for (const ObjectId id : roles.exits) {
        const Object& exit = level.objects[id];
        exits.push_back({id, exit, QDir::cleanPath(nextLevelPath(exit, QFileInfo(path).absoluteFilePath())),
                         exit.fields.value("entry").value_or(QString())});
    }
    PrefabTable prefabs(palette);
    for (const Channel& channel : channels) {
        for (const ObjectId id : channel.keys) {
            if (const Object& key = level.objects[id]; isCarried(key, prefabs[key.prefab])) {
                carriedKeys.push_back({id, nameOf(channel), channel.isSmall});
                // A lever opens the doors that it is wired to, which in their own level are a key's.
                if (channel.isSwitch && key.fields.value("link") && !Prefab{.link = channel.link}.isSmall()) {
                    carriedKeys.push_back({id, {channel.link}});
                }
            } else if (channel.isSmall) {
                ownSmallKeys.push_back(id);
            }
        }
        if (channel.isSmall) {
            smallDoors = channel.locks;
        }
    }
}

const Channel* LevelLinks::channelOf(ObjectId id) const {
    const auto found = std::ranges::find_if(channels, [&](const Channel& channel) {
        return std::ranges::count(channel.keys, id) + std::ranges::count(channel.locks, id) > 0;
    });
    return found == channels.end() ? nullptr : &*found;
}

bool LevelLinks::hasLocksOf(const ChannelName& name) const {
    return std::ranges::any_of(
        channels, [&](const Channel& channel) { return !channel.locks.empty() && nameOf(channel) == name; });
}

std::optional<ObjectId> LevelLinks::entrance(const QString& entry) const {
    const auto found = ids.constFind(entry);
    return found == ids.constEnd() ? std::nullopt : std::optional(*found);
}

} // namespace levelweft
