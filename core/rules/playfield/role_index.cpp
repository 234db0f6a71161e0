#include "core/rules/playfield/role_index.h"

#include "core/model/identity.h"
#include "core/model/name_table.h"
#include "core/model/outline.h"

#include <map>

namespace levelweft {
namespace {

QString described(const QString& link, const char* noun) {
    return link.isEmpty() ? noun : link.toLower() + ' ' + noun;
}

} // namespace

QString Channel::keyKind() const {
    return described(link, isSwitch ? "switch" : "key");
}

QString Channel::lockName() const {
    return "the " + described(link, isSwitch ? "gate" : "door");
}

RoleIndex::RoleIndex(const Level& level, const Palette& palette) {
    PrefabTable prefabs(palette);
    NameTable<QString> links;
    const auto linkOf = [&](const Object& object, const Prefab& prefab) {
        return object.fields.hasIdOrLink() ? levelweft::channelOf(object, prefab)
                                           : links.get(prefab.name, [&] { return prefab.channel(); });
    };
    std::map<std::pair<bool, QString>, Channel> byLink;
    std::map<QString, ObjectIds> portals;
    Area area;
    level.objects.forEach([&](ObjectId id, const Object& object) {
        const Prefab& prefab = prefabs[object.prefab];
        const Role role = prefab.role;
        if (role != Role::Barrier && !isMarkup(object, prefab)) {
            const Area place = Area::around(level.grid.pointOf(object.position), 0);
            area =
                area.united(object.fields.scale() == Vec3{1, 1, 1}
                                ? place
                                : place.united(level.grid.footprint(object).grown(-level.grid.cellSize / 2)));
        }
        if (role == Role::Spawn || role == Role::Exit || role == Role::Pickup) {
            (role == Role::Spawn ? spawns : (role == Role::Exit ? exits : pickups)).push_back(id);
        } else if (role == Role::Key || role == Role::Door || role == Role::Switch || role == Role::Gate) {
            Channel& channel = byLink[{role == Role::Switch || role == Role::Gate, linkOf(object, prefab)}];
            (role == Role::Key || role == Role::Switch ? channel.keys : channel.locks).push_back(id);
        } else if (role == Role::Portal) {
            portals[linkOf(object, prefab)].push_back(id);
        } else if (role == Role::Enemy) {
            ++enemyCount;
        }
    });
    if (!area.isEmpty()) {
        low = level.grid.cellAt({area.left, area.bottom});
        high = level.grid.cellAt({area.right, area.top});
    }

    smallKeyChange.resize(byLink.size());
    for (auto& [kind, channel] : byLink) {
        std::tie(channel.isSwitch, channel.link) = kind;
        channel.isSmall = !channel.isSwitch && channel.link == "Small";
        const auto number = static_cast<int>(channels.size());
        for (const ObjectIds* ids : {&channel.keys, &channel.locks}) {
            for (const ObjectId id : *ids) {
                parts[id] = {number, channel.isSmall ? static_cast<int>(smallKeyChange.size()) : number};
                if (channel.isSmall) {
                    smallKeyChange.push_back(ids == &channel.keys ? 1 : -1);
                }
            }
        }
        channels.push_back(std::move(channel));
    }
    for (const auto& [link, ids] : portals) {
        if (ids.size() == 2) {
            twins.insert({{ids[0], ids[1]}, {ids[1], ids[0]}});
        } else {
            std::ranges::copy(ids, std::back_inserter(unpairedPortals));
        }
    }
}

} // namespace levelweft
