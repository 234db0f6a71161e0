#include "core/format/text/line_placement.h"

#include "core/base/random.h"
#include "core/model/source_text.h"

#include <QSet>

#include <map>

namespace levelweft {

namespace {

/// The object nearest to a point, of those offered. The last wins a tie.
struct Nearest {
    QPointF place;
    double squaredDistance = std::numeric_limits<double>::infinity();
    ObjectId id = 0;

    void offer(ObjectId candidate, QPointF point) {
        if (const double squared = QPointF::dotProduct(point - place, point - place);
            squared <= squaredDistance) {
            squaredDistance = squared;
            id = candidate;
        }
    }
};

/// The objects in the groups' cells and in the cells next to them.
ObjectIds objectsAround(const std::map<Cell, ObjectIds>& groups, const Grid& groupGrid,
                        const ObjectStore& objects) {
    QSet<Cell> around;
    for (const auto& [cell, ids] : groups) {
        for (int at = 0; at < 9; ++at) {
            around.insert(cell + Cell{at % 3 - 1, at / 3 - 1});
        }
    }
    return objects.idsWhere(
        [&](const Object& object) { return around.contains(groupGrid.cellOf(object.position)); });
}

} // namespace

std::vector<Insertion> placeNewLines(const Level& level, const ObjectStore& originals) {
    if (originals.isEmpty()) {
        return {};
    }
    // New objects go in groups, one search for each. Past this much work they are a bulk edit, and go last.
    const std::size_t mostGroups = std::max<std::size_t>(8, 100'000'000 / originals.count());
    const Grid groupGrid{level.grid.plane, level.grid.cellSize * 4};
    std::map<Cell, ObjectIds> groups;
    for (ObjectId id = originals.slotCount(); id < level.objects.slotCount(); ++id) {
        if (level.objects[id].exists() && level.objects.savesBesideNeighbors(id)) {
            groups[groupGrid.cellOf(level.objects[id].position)].push_back(id);
            if (groups.size() > mostGroups) {
                return {};
            }
        }
    }
    const ObjectIds around = groups.empty() ? ObjectIds() : objectsAround(groups, groupGrid, originals);
    std::vector<Insertion> insertions;
    for (const auto& [cell, ids] : groups) {
        Nearest nearest{level.grid.pointOf(level.objects[ids.front()].position)};
        const auto offer = [&](ObjectId id, const Object& object) {
            nearest.offer(id, level.grid.pointOf(object.position));
        };
        for (const ObjectId id : around) {
            offer(id, originals[id]);
        }
        if (std::sqrt(nearest.squaredDistance) > groupGrid.cellSize * 0.99) {
            originals.forEach(offer);
        }
        for (const ObjectId id : ids) {
            insertions.push_back({nearest.id, id});
        }
    }
    std::ranges::sort(insertions);
    return insertions;
}

} // namespace levelweft
