#include "ui/session/brush.h"

#include "core/edit/arranging.h"
#include "core/edit/painting.h"
#include "core/edit/references.h"
#include "core/model/meshes/model.h"

#include <cmath>
#include <map>

namespace levelweft {
namespace {

Object movedTo(const Object& object, const Grid& grid, QPointF point, double height) {
    Object centered = object;
    centered.position.x = centered.position[grid.vAxis()] = 0;
    return moved(centered, grid, point, height);
}

Object onNearestEdge(Object wall, const Grid& grid, QPointF point, double height) {
    const auto [middle, upright] = nearestEdge(grid, point);
    wall = turned(movedTo(wall, grid, {}, 0), grid, {}, (upright ? 90 : 0) - grid.turnOf(wall));
    return movedTo(wall, grid, middle, height);
}

/// The height of the cell's top floor tile; 0 if it has none, or one at 0.
double standingHeight(const Document& document, Cell cell) {
    const Level& level = document.level();
    // This runs on every mouse move, so a cell with a huge pile of objects is not searched.
    if (document.index().countNear(level.grid.areaOf(cell)) > SpatialIndex::crowdedCount) {
        return 0;
    }
    std::optional<double> top;
    for (const ObjectId id : document.index().inCell(cell)) {
        const Object& tile = level.objects[id];
        if (document.prefab(tile.prefab).role == Role::Floor && !level.grid.isScaled(tile) &&
            document.storey().holds(tile)) {
            const double surface =
                exactValue(tile.position.y) - exactValue(document.prefab(tile.prefab).height);
            if (std::abs(surface) < level.grid.cellSize / 2) {
                return 0;
            }
            top = std::max(top.value_or(surface), surface);
        }
    }
    return top.value_or(0);
}

} // namespace

Objects Brush::stampOf(const std::vector<Name>& prefabs, const Document& document) {
    const Grid& grid = document.level().grid;
    Objects stamp;
    for (const Name name : prefabs) {
        stamp.push_back(
            newObject(document.prefab(name), grid, grid.centerOf({static_cast<int>(stamp.size()), 0})));
    }
    return stamp;
}

Objects Brush::stampOf(const Level& level, const ObjectIds& ids, double height) {
    const Grid& grid = level.grid;
    const Objects objects = level.objects.at(ids);
    const QPointF anchor = grid.centerOf(grid.cellAt(clusterOf(level, ids).middle));
    Objects stamp;
    for (const Object& object : objects) {
        stamp.push_back(objects.size() == 1 ? movedTo(object, grid, {}, -height)
                                            : moved(object, grid, -anchor, -height));
    }
    return stamp;
}

void Brush::updateWeights(const Document& document) {
    cumulativeWeights.clear();
    double sum = 0;
    bool differ = false;
    for (const Object& object : stamp) {
        const std::optional<TileOfSet>& tile = document.prefab(object.prefab).tile;
        const double weight = tile ? tile->set.tiles.value(tile->id).probability : 1;
        differ = differ || (!cumulativeWeights.empty() && weight != cumulativeWeights.front());
        sum += weight;
        cumulativeWeights.push_back(sum);
    }
    if (!differ) {
        cumulativeWeights.clear();
    }
}

const Object& Brush::pick(std::uint64_t seed) const {
    if (cumulativeWeights.size() != stamp.size()) {
        return Random(seed).pick(stamp);
    }
    const double drawn = Random(seed).unit() * cumulativeWeights.back();
    return stamp[std::upper_bound(cumulativeWeights.begin(), cumulativeWeights.end() - 1, drawn) -
                 cumulativeWeights.begin()];
}

double Brush::heightIn(const Document& document, Cell cell, double workingHeight) const {
    const auto isFloor = [&](const Object& object) {
        return document.prefab(object.prefab).role == Role::Floor;
    };
    const bool stands = document.level().grid.plane == Plane::XZ && workingHeight == 0 &&
                        (stamp.size() == 1 || isRandom) && std::ranges::none_of(stamp, isFloor);
    return stands ? standingHeight(document, cell) : workingHeight;
}

Objects Brush::dab(const Document& document, QPointF point, double height, bool snapped,
                   std::uint64_t seed) const {
    const Grid& grid = document.level().grid;
    const Cell cell = grid.cellAt(point);
    const QPointF at = snapped ? grid.centerOf(cell) : roundedFreePoint(grid, point);
    if (stamp.size() == 1 && snapped && document.prefab(prefab()).role == Role::Barrier) {
        return {onNearestEdge(stamp.front(), grid, point, height)};
    }
    const StampIds ids(stamp);
    const std::uint64_t placementSeed = hashOf(seed, cell.u, cell.v);
    Objects placed;
    if (isRandom && !stamp.empty()) {
        placed = {ids.forPlacement(movedTo(pick(placementSeed), grid, at, height), placementSeed)};
    } else {
        for (const Object& object : stamp) {
            placed.push_back(ids.forPlacement(moved(object, grid, at, height), placementSeed));
        }
    }
    return snapped ? seated(std::move(placed), document) : placed;
}

Objects Brush::seated(Objects placed, const Document& document) const {
    const Grid& grid = document.level().grid;
    const auto hasModel = [&](const Object& object) {
        return !document.prefab(object.prefab).model.isEmpty();
    };
    if ((stamp.size() == 1 || isRandom) && std::ranges::any_of(stamp, hasModel)) {
        for (Object& object : placed) {
            object = moved(object, grid, gridFitOffsetOf(document.prefab(object.prefab), object, grid));
        }
    }
    return placed;
}

Objects Brush::cover(const Grid& grid, const Cells& cells, double height, std::uint64_t seed) const {
    if (stamp.empty() || cells.empty()) {
        return {};
    }
    std::multimap<Cell, Object> pattern;
    Cell low = grid.cellOf(stamp.front().position);
    Cell high = low;
    for (const Object& object : stamp) {
        const Cell cell = pattern.emplace(grid.cellOf(object.position), object)->first;
        low = {std::min(low.u, cell.u), std::min(low.v, cell.v)};
        high = {std::max(high.u, cell.u), std::max(high.v, cell.v)};
    }
    const auto wrapped = [](int value, int count) { return (value % count + count) % count; };
    Objects placed;
    placed.reserve(cells.size());
    const StampIds ids(stamp);
    for (const Cell cell : cells) {
        if (isRandom) {
            const std::uint64_t placementSeed = hashOf(seed, cell.u, cell.v);
            placed.push_back(ids.forPlacement(movedTo(pick(placementSeed), grid, grid.centerOf(cell), height),
                                              placementSeed));
            continue;
        }
        const Cell along = cell - cells.front();
        const Cell source =
            low + Cell{wrapped(along.u, high.u - low.u + 1), wrapped(along.v, high.v - low.v + 1)};
        const Cell shift = cell - source;
        for (auto [entry, end] = pattern.equal_range(source); entry != end; ++entry) {
            placed.push_back(ids.forPlacement(moved(entry->second, grid, grid.centerOf(shift), height),
                                              hashOf(seed, shift.u, shift.v)));
        }
    }
    return placed;
}

} // namespace levelweft
