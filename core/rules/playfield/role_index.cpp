#include "core/rules/playfield/role_index.h"

#include "core/model/objects/identity.h"
#include "core/model/objects/name_table.h"
#include "core/model/objects/outline.h"

#include <map>

namespace levelweft {
namespace {

QString described(const QString& link, const char* noun) {
    return link.isEmpty() ? noun : link.toLower() + ' ' + noun;
}

/// The middles of the cells that an object covers.
Area areaCoveredBy(const Object& object, const Grid& grid) {
    const Area place = Area::around(grid.pointOf(object.position), 0);
    return object.fields.scale() == Vec3{1, 1, 1} && !object.fields.hasOutlineKey()
               ? place
               : place.united(grid.footprint(object).grown(-grid.cellSize / 2));
}

bool hasOwnLink(const Level& level, const ObjectIds& ids) {
    return std::ranges::any_of(ids, [&](ObjectId id) {
        const Fields& fields = level.objects[id].fields;
        return fields.hasIdOrLink() && !fields.value("link").value_or(QString()).isEmpty();
    });
}

/// A lever that is wired to a door opens it, as does a key that is wired to a gate.
void joinWiredChannels(const Level& level, std::map<ChannelName, Channel>& byName) {
    const auto isWired = [&](const Channel& openers, const Channel& locks) {
        return hasOwnLink(level, openers.keys) && hasOwnLink(level, locks.locks);
    };
    for (auto& [name, levers] : byName) {
        const auto keys = name.isSwitch && name.link != "Small" ? byName.find({name.link}) : byName.end();
        if (keys == byName.end() || (!isWired(levers, keys->second) && !isWired(keys->second, levers))) {
            continue;
        }
        Channel& kept = levers.keys.empty() ? keys->second : levers;
        const Channel joining = std::exchange(levers.keys.empty() ? levers : keys->second, {});
        std::ranges::copy(joining.keys, std::back_inserter(kept.keys));
        std::ranges::copy(joining.locks, std::back_inserter(kept.locks));
    }
    std::erase_if(byName,
                  [](const auto& entry) { return entry.second.keys.empty() && entry.second.locks.empty(); });
}

} // namespace

QString Channel::keyKind() const {
    return described(link, isSwitch ? "switch" : "key");
}

QString Channel::lockName() const {
    return "the " + described(link, isSwitch ? "gate" : "door");
}

RoleIndex::RoleIndex(const Level& level, const Palette& palette, Flags wanted) {
    PrefabTable prefabs(palette);
    NameTable<QString> links;
    const auto linkOf = [&](const Object& object, const Prefab& prefab) {
        return object.fields.hasIdOrLink() ? levelweft::channelOf(object, prefab)
                                           : links.get(prefab.name, [&] { return prefab.channel(); });
    };
    std::map<ChannelName, Channel> byName;
    std::map<QString, ObjectIds> portals;
    Area area;
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const Prefab& prefab = prefabs[object.prefab];
        const Role role = prefab.role;
        if (role != Role::Barrier && !isMarkup(object, prefab)) {
            area = area.united(areaCoveredBy(object, level.grid));
        }
        if (role != Role::Decor && (prefab.track.exists() || !prefab.model.isEmpty())) {
            shaped.push_back(id);
        }
        switch (role) {
        case Role::Spawn:
            return spawns.push_back(id);
        case Role::Exit:
            return exits.push_back(id);
        case Role::Pickup:
            return pickups.push_back(id);
        case Role::Mover:
            return movers.push_back(id);
        case Role::Key:
        case Role::Switch:
            return byName[{linkOf(object, prefab), role == Role::Switch}].keys.push_back(id);
        case Role::Door:
        case Role::Gate:
            return byName[{linkOf(object, prefab), role == Role::Gate}].locks.push_back(id);
        case Role::Portal:
            return portals[linkOf(object, prefab)].push_back(id);
        default:
            enemyCount += role == Role::Enemy ? 1 : 0;
            hasLadders = hasLadders || role == Role::Ladder;
        }
    });
    if (!area.isEmpty()) {
        low = level.grid.cellAt({area.left, area.bottom});
        high = level.grid.cellAt({area.right, area.top});
    }

    joinWiredChannels(level, byName);
    flags.resize(byName.size());
    for (auto& [name, channel] : byName) {
        channel.link = name.link;
        channel.isSwitch = name.isSwitch;
        channel.isSmall = !name.isSwitch && name.link == "Small";
        addChannel(std::move(channel), wanted);
    }
    for (const auto& [link, ids] : portals) {
        if (ids.size() == 2) {
            twins.insert({{ids[0], ids[1]}, {ids[1], ids[0]}});
        } else {
            std::ranges::copy(ids, std::back_inserter(unpairedPortals));
        }
    }
}

void RoleIndex::addChannel(Channel channel, Flags wanted) {
    const auto number = static_cast<int>(channels.size());
    flags[number].channel = number;
    const auto addKeysOrLocks = [&](const ObjectIds& ids, bool haveOwnFlags, int smallKeyChange) {
        for (const ObjectId id : ids) {
            keysAndLocks[id] = {number, haveOwnFlags ? static_cast<int>(flags.size()) : number};
            if (haveOwnFlags) {
                flags.push_back({number, smallKeyChange, id});
            }
        }
    };
    addKeysOrLocks(channel.keys, channel.isSmall || wanted == Flags::ForEachKey, channel.isSmall ? 1 : 0);
    addKeysOrLocks(channel.locks, channel.isSmall, -1);
    channels.push_back(std::move(channel));
}

Inventory::Inventory(const RoleIndex& roles, const Arrival& arrival)
    : roles_(&roles), flags_(roles.flags.size()), smallKeys_(arrival.smallKeys) {
    for (std::size_t number = 0; number < roles.channels.size(); ++number) {
        const Channel& channel = roles.channels[number];
        flags_[number] = !channel.isSmall &&
                         std::ranges::count(arrival.open, ChannelName{channel.link, channel.isSwitch}) > 0;
    }
    for (const ObjectId id : arrival.used) {
        if (const auto keyOrLock = roles.keysAndLocks.find(id); keyOrLock != roles.keysAndLocks.end()) {
            flags_[keyOrLock->second.flag] = true;
            flags_[keyOrLock->second.channel] = !roles.channels[keyOrLock->second.channel].isSmall;
        }
    }
}

} // namespace levelweft
