#include "core/format/line_placement.h"

#include "core/model/source_text.h"

#include <map>

namespace levelweft {

std::vector<Insertion> placeNewLines(const Level& level) {
    if (!level.source || level.source->objects.isEmpty()) {
        return {};
    }
    const ObjectStore& originals = level.source->objects;
    // New objects go in groups, one search for each. Past this much work they are a bulk edit, and go last.
    const std::size_t mostGroups = std::max<std::size_t>(8, 100'000'000 / originals.count());
    const Grid groupGrid{level.grid.plane, level.grid.cellSize * 4};
    std::map<Cell, ObjectIds> groups;
    for (ObjectId id = originals.slotCount(); id < level.objects.slotCount(); ++id) {
        if (level.objects[id].exists() && level.objects.joinsNeighbors(id)) {
            groups[groupGrid.cellOf(level.objects[id].position)].push_back(id);
            if (groups.size() > mostGroups) {
                return {};
            }
        }
    }
    std::vector<Insertion> insertions;
    for (const auto& [cell, ids] : groups) {
        const QPointF place = level.grid.pointOf(level.objects[ids.front()].position);
        std::pair<double, ObjectId> nearest{std::numeric_limits<double>::infinity(), 0};
        originals.forEach([&](ObjectId id, const Object& object) {
            const QPointF offset = level.grid.pointOf(object.position) - place;
            if (const double distance = QPointF::dotProduct(offset, offset); distance <= nearest.first) {
                nearest = {distance, id};
            }
        });
        for (const ObjectId id : ids) {
            insertions.push_back({nearest.second, id});
        }
    }
    std::ranges::sort(insertions);
    return insertions;
}

} // namespace levelweft
