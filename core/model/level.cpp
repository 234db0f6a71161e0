#include "core/model/level.h"

namespace levelweft {

const QStringList& movementNames() {
    static const QStringList names = {"top-down", "track", "platformer"};
    return names;
}

Area boundsOf(const Level& level) {
    Area bounds;
    level.objects.forEach(
        [&](ObjectId, const Object& object) { bounds = bounds.united(level.grid.footprint(object)); });
    return bounds;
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
        if (role == Role::Solid || role == Role::Barrier || name.view() == "Terrain") {
            return Movement::TopDown;
        }
        floors = floors || role == Role::Floor;
    }
    return floors ? Movement::Track : Movement::TopDown;
}

std::vector<std::pair<Name, std::size_t>> prefabCounts(const Level& level) {
    std::vector<std::pair<Name, std::size_t>> counts;
    level.objects.forEach([&](ObjectId, const Object& object) {
        const std::size_t number = object.prefab.number();
        if (number >= counts.size()) {
            counts.resize(number + 1);
        }
        counts[number] = {object.prefab, counts[number].second + 1};
    });
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    std::ranges::sort(counts, {}, [](const auto& entry) { return entry.first.view(); });
    return counts;
}

} // namespace levelweft
