#include "core/model/level.h"

#include "core/model/ground/ground.h"
#include "core/model/objects/name_table.h"

namespace levelweft {

namespace {

template <class AreaOf>
Area areaOver(const Level& level, const ObjectIds& ids, const AreaOf& areaOf) {
    return unionOf(inParts(ids.size(), [&](std::size_t first, std::size_t end) {
        Area area;
        for (std::size_t at = first; at < end; ++at) {
            area = area.united(areaOf(level.objects[ids[at]]));
        }
        return area;
    }));
}

} // namespace

const QStringList& movementNames() {
    static const QStringList names = {"top-down", "track", "platformer"};
    return names;
}

Area boundsOf(const Level& level) {
    return unionOf(level.objects.gather<Area>([&](Area& bounds, ObjectId, const Object& object) {
        bounds = bounds.united(level.grid.footprint(object));
    }));
}

Area boundsOf(const Level& level, const ObjectIds& ids) {
    return areaOver(level, ids, [&](const Object& object) { return level.grid.footprint(object); });
}

Area positionBounds(const Level& level, const ObjectIds& ids) {
    return areaOver(level, ids, [&](const Object& object) {
        return Area::around(level.grid.pointOf(object.position), 0);
    });
}

Movement movementOf(const Level& level, const Palette& palette) {
    if (level.rules.movement) {
        return *level.rules.movement;
    }
    if (level.grid.plane == Plane::XY) {
        return Movement::Platformer;
    }
    bool floors = false;
    for (const auto& [name, count] : prefabCounts(level)) {
        const Role role = palette.describe(name).role;
        if (role == Role::Solid || role == Role::Barrier || isGroundPrefab(name)) {
            return Movement::TopDown;
        }
        floors = floors || role == Role::Floor;
    }
    return floors ? Movement::Track : Movement::TopDown;
}

std::vector<std::pair<Name, std::size_t>> prefabCounts(const Level& level) {
    using Counts = NameTable<std::size_t>;
    Counts total;
    for (const Counts& part : level.objects.gather<Counts>(
             [](Counts& some, ObjectId, const Object& object) { ++some[object.prefab]; })) {
        part.forEach([&](Name name, std::size_t count) { total[name] += count; });
    }
    std::vector<std::pair<Name, std::size_t>> counts;
    total.forEach([&](Name name, std::size_t count) { counts.emplace_back(name, count); });
    std::ranges::sort(counts, {}, [](const auto& entry) { return entry.first.view(); });
    return counts;
}

} // namespace levelweft
