#include "core/model/space/grid_inference.h"

#include "core/base/decimal.h"
#include "core/model/ground/ground.h"
#include "core/model/palette/palette.h"

#include <cmath>
#include <map>

namespace levelweft {
namespace {

/// Samples runs of consecutive objects from all over the level, since neighbors in a file tend to be
/// neighbors on the grid. It counts objects, not slots, so the sample is the same after saving and reloading.
Objects sampleOf(const ObjectStore& objects) {
    constexpr std::size_t runLength = 128;
    constexpr std::size_t runs = 32;
    const std::size_t stride = std::max(runLength, objects.count() / runs);
    Objects sample;
    if (objects.count() + 1 >= objects.slotCount()) {
        const ObjectId skipped = objects[0].exists() ? 0 : 1;
        for (std::size_t start = 0; start < objects.count(); start += stride) {
            for (std::size_t at = start; at < std::min(start + runLength, objects.count()); ++at) {
                sample.push_back(objects[static_cast<ObjectId>(at) + skipped]);
            }
        }
        std::erase_if(sample, [](const Object& object) { return !object.exists(); });
        return sample;
    }
    std::size_t seen = 0;
    objects.forEach([&](ObjectId, const Object& object) {
        if (seen++ % stride < runLength) {
            sample.push_back(object);
        }
    });
    return sample;
}

/// The coordinate in whole ten-thousandths, which hides the float noise that engines leave in saved
/// positions.
double tenThousandths(float coordinate) {
    return std::round(exactValue(coordinate) * 1e4);
}

/// How many objects share the commonest coordinate on an axis.
std::size_t largestCoplanarCount(const Objects& sample, int axis) {
    std::map<double, std::size_t> counts;
    std::size_t largest = 0;
    for (const Object& object : sample) {
        largest = std::max(largest, ++counts[std::round(object.position[axis] * 100.0)]);
    }
    return largest;
}

/// The objects whose role is `wanted`, if there are enough to go by; else all.
template <class Wanted>
Objects preferring(const Objects& sample, PrefabTable& prefabs, Wanted wanted) {
    Objects chosen;
    std::ranges::copy_if(sample, std::back_inserter(chosen),
                         [&](const Object& object) { return wanted(prefabs[object.prefab].role); });
    return chosen.size() >= 2 ? chosen : sample;
}

bool has(const Objects& sample, std::string_view prefab) {
    return std::ranges::any_of(sample, [&](const Object& object) { return object.prefab.view() == prefab; });
}

Plane planeOf(const Objects& sample, PrefabTable& prefabs) {
    // Decor stands in front of and behind a side-on level, so it is poor evidence of the plane.
    const Objects playing = preferring(sample, prefabs, [](Role role) { return role != Role::Decor; });
    const std::size_t onOneY = largestCoplanarCount(playing, 1);
    const std::size_t onOneZ = largestCoplanarCount(playing, 2);
    const auto floors = std::ranges::count(playing, Role::Floor,
                                           [&](const Object& object) { return prefabs[object.prefab].role; });
    // A straight track with steps has one Z and many Ys, and so may a terrain's trees.
    if (std::ranges::any_of(sample, isGroundPrefab, &Object::prefab) || has(sample, "Path") ||
        (floors * 2 > std::ssize(playing) && onOneZ < onOneY * 3)) {
        return Plane::XZ;
    }
    return onOneZ > onOneY || (onOneZ == onOneY && has(sample, "Ground")) ? Plane::XY : Plane::XZ;
}

using Point = std::pair<double, double>;

/// Counts the distances between objects that follow each other along a row.
void countSteps(std::vector<Point> points, std::map<double, std::size_t>& steps) {
    std::ranges::sort(points);
    for (std::size_t at = 1; at < points.size(); ++at) {
        if (points[at].first == points[at - 1].first && points[at].second != points[at - 1].second) {
            ++steps[points[at].second - points[at - 1].second];
        }
    }
}

double cellSizeOf(const Objects& sample, const Grid& grid, PrefabTable& prefabs) {
    constexpr double one = 1e4;
    std::vector<Point> byRow;
    std::vector<Point> byColumn;
    const auto pointOf = [&](const Object& object) {
        return Point(tenThousandths(object.position[grid.vAxis()]), tenThousandths(object.position.x));
    };
    // Tiles set the grid. Coins and scenery go anywhere, and thin walls stand between cells.
    for (const Object& object :
         preferring(sample, prefabs, [](Role role) { return role == Role::Solid || role == Role::Floor; })) {
        if (prefabs[object.prefab].role != Role::Barrier && !grid.isScaled(object)) {
            byRow.push_back(pointOf(object));
            byColumn.emplace_back(byRow.back().second, byRow.back().first);
        }
    }
    std::map<double, std::size_t> steps;
    countSteps(byRow, steps);
    countSteps(byColumn, steps);
    const std::size_t tiles = byRow.size();
    for (const Object& object : sample) {
        if (const Role role = prefabs[object.prefab].role;
            tiles > 0 && (role == Role::Spawn || role == Role::Exit)) {
            byRow.push_back(pointOf(object));
        }
    }
    const auto shareOn = [&](double step, Point origin) {
        const auto onGrid = std::ranges::count_if(byRow, [&](const Point& point) {
            return std::abs(std::remainder(point.first - origin.first, step)) <= 2 &&
                   std::abs(std::remainder(point.second - origin.second, step)) <= 2;
        });
        return static_cast<double>(onGrid) / static_cast<double>(byRow.size());
    };
    const bool wholeNumbers =
        tiles > 0 && std::ranges::all_of(byColumn, [&](const Point& point) {
            return std::remainder(point.first, one) == 0 && std::remainder(point.second, one) == 0;
        });
    for (const auto& [step, count] : steps) {
        if (step < one / 100 || step > one * 1e4 || count * 10 < tiles) {
            continue;
        }
        // Objects on whole coordinates may be evenly spaced by chance, so they need more evidence.
        if (wholeNumbers ? count >= 3 && shareOn(step, byRow.front()) == 1
                         : count >= 2 || shareOn(step, {}) == 1) {
            return step / one;
        }
    }
    return 1;
}

} // namespace

Grid inferGrid(const ObjectStore& objects) {
    Grid grid;
    if (const Objects sample = sampleOf(objects); !sample.empty()) {
        PrefabTable prefabs({});
        grid.plane = planeOf(sample, prefabs);
        grid.cellSize = cellSizeOf(sample, grid, prefabs);
    }
    return grid;
}

} // namespace levelweft
