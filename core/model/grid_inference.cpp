#include "core/model/grid_inference.h"

#include "core/base/decimal.h"
#include "core/model/palette.h"

#include <cmath>
#include <map>

namespace levelweft {
namespace {

/// Runs of neighboring lines from all over the level: neighbors in a file tend to be neighbors on the grid.
/// Counting objects, not slots, gives the same sample before a save and after reading it back.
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

/// In ten-thousandths, which hides the float noise that engines leave in saved positions.
double ticks(float coordinate) {
    return std::round(exactValue(coordinate) * 1e4);
}

std::vector<double> distinctAlong(const Objects& sample, int axis) {
    std::vector<double> values;
    for (const Object& object : sample) {
        values.push_back(std::round(object.position[axis] * 100.0));
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

bool has(const Objects& sample, std::string_view prefab) {
    return std::ranges::any_of(sample, [&](const Object& object) { return object.prefab.view() == prefab; });
}

Plane planeOf(const Objects& sample, PrefabTable& prefabs) {
    // Trees on a terrain have more heights than rows, but a terrain always lies on XZ.
    if (has(sample, "Terrain")) {
        return Plane::XZ;
    }
    const std::vector<double> ys = distinctAlong(sample, 1);
    const std::vector<double> zs = distinctAlong(sample, 2);
    if (zs.size() == 1) {
        const auto floors = std::ranges::count_if(
            sample, [&](const Object& object) { return prefabs[object.prefab].role == Role::Floor; });
        if (has(sample, "Path") || floors * 2 > std::ssize(sample)) {
            return Plane::XZ;
        }
        return ys.size() > 1 || has(sample, "Ground") ? Plane::XY : Plane::XZ;
    }
    if (ys.size() > zs.size() * 2 || zs.size() > ys.size() * 2) {
        return ys.size() > zs.size() ? Plane::XY : Plane::XZ;
    }
    return ys.back() - ys.front() > zs.back() - zs.front() ? Plane::XY : Plane::XZ;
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
    for (const Object& object : sample) {
        // Thin walls stand between cells.
        if (prefabs[object.prefab].role != Role::Barrier) {
            byRow.emplace_back(ticks(object.position[grid.vAxis()]), ticks(object.position.x));
            byColumn.emplace_back(byRow.back().second, byRow.back().first);
        }
    }
    const auto shareOn = [&](double step, Point origin) {
        const auto onGrid = std::ranges::count_if(byRow, [&](const Point& point) {
            return std::abs(std::remainder(point.first - origin.first, step)) <= 2 &&
                   std::abs(std::remainder(point.second - origin.second, step)) <= 2;
        });
        return static_cast<double>(onGrid) / static_cast<double>(byRow.size());
    };
    std::map<double, std::size_t> steps;
    countSteps(byRow, steps);
    countSteps(byColumn, steps);
    const bool wholeNumbers = !byRow.empty() && shareOn(one, {}) == 1;
    for (const auto& [step, count] : steps) {
        if (step < one / 100 || step > one * 1e4 || count * 10 < byRow.size()) {
            continue;
        }
        // A few objects that happen to be evenly spread say little, unless they are off the whole numbers.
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
