#include "core/generate/terrain/paths/way_finder.h"

#include "core/generate/terrain/paths/course.h"

#include <queue>

#include <numeric>

namespace levelweft {
namespace {

constexpr int mostSamplesAcross = 300;

/// Where the way is looked for: round both ends, but not beyond the level's ground if they lie on it.
Lattice searchedLattice(const Ground& ground, QPointF from, QPointF to) {
    const Area ends = Area::spanning(from, to);
    const Area allowed = ground.area().united(ends);
    const Area near = ends.grown(std::max(lengthOf(to - from), 64 * ground.spacing()));
    const auto sample = [&](double place) { return sampleBelow(place / ground.spacing()); };
    const std::int64_t x = sample(std::max(near.left, allowed.left));
    const std::int64_t z = sample(std::max(near.bottom, allowed.bottom));
    const std::int64_t width = sample(std::min(near.right, allowed.right)) - x;
    const std::int64_t depth = sample(std::min(near.top, allowed.top)) - z;
    const auto step =
        static_cast<int>(std::max<std::int64_t>(std::max(width, depth) / mostSamplesAcross + 1, 3));
    return {x, z, static_cast<int>(width / step) + 1, static_cast<int>(depth / step) + 1, step};
}

/// For each sample, the next one on the cheapest way to `goal`. The search ends once it has reached `start`.
std::vector<int> waysTo(int goal, int start, const GeneratedGround& ground, const Lattice& lattice,
                        double grade) {
    const Patch patch = ground.patch(lattice);
    const Field depths = ground.waterDepths(patch);
    const Field heights = patch.heights + depths;
    const Field sites = ground.siteMask(lattice);
    // The margin leaves room for the road's width, and for the corners that smoothing cuts.
    const auto isNearSite = [&](int column, int row) {
        constexpr int margin = 2;
        const int left = std::max(column - margin, 0);
        const int bottom = std::max(row - margin, 0);
        return sites
                   .block(left, bottom, std::min(column + margin + 1, lattice.width) - left,
                          std::min(row + margin + 1, lattice.depth) - bottom)
                   .maxCoeff() > 0;
    };
    std::vector<double> costs(heights.size(), std::numeric_limits<double>::infinity());
    std::vector<int> next(heights.size(), goal);
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
    for (open.emplace(costs[goal] = 0, goal); !open.empty() && open.top().second != start;) {
        const auto [cost, sample] = open.top();
        open.pop();
        // Sixteen headings, with the knight's moves, let a road cross a slope at a slant.
        for (int move = 0; move < 25 && cost == costs[sample]; ++move) {
            const int x = move % 5 - 2;
            const int z = move / 5 - 2;
            const int column = sample % lattice.width + x;
            const int row = sample / lattice.width + z;
            if (std::gcd(x, z) != 1 || column < 0 || row < 0 || column >= lattice.width ||
                row >= lattice.depth) {
                continue;
            }
            const double length = lengthOf(QPointF(x, z));
            const double slope = (heights(column, row) - heights.data()[sample]) /
                                 (length * lattice.step * ground.spacing() * grade);
            const double squared = slope * slope;
            const bool isWet = depths(column, row) + depths(column - x / 2, row - z / 2) > 0;
            const double total =
                cost + length * (1 + squared + 2 * squared * squared + 3 * patch.steepness(column, row) +
                                 (isWet ? 20 : 0) + (isNearSite(column, row) ? 100 : 0));
            if (const int neighbor = row * lattice.width + column; total < costs[neighbor]) {
                next[neighbor] = sample;
                open.emplace(costs[neighbor] = total, neighbor);
            }
        }
    }
    return next;
}

/// Simplifies the way from `first` to `last` by the Douglas-Peucker method, with a tolerance of `slack`, and
/// appends the points after `first`.
void addCorners(QPolygonF& corners, const std::vector<Station>& way, std::size_t first, std::size_t last,
                double slack) {
    const QPointF chord = way[last].place - way[first].place;
    std::size_t farthest = first;
    double most = slack * lengthOf(chord);
    for (std::size_t at = first + 1; at < last; ++at) {
        const QPointF offset = way[at].place - way[first].place;
        if (const double away = std::abs(offset.x() * chord.y() - offset.y() * chord.x()); away > most) {
            most = away;
            farthest = at;
        }
    }
    if (farthest == first) {
        corners += way[last].place;
        return;
    }
    addCorners(corners, way, first, farthest, slack);
    addCorners(corners, way, farthest, last, slack);
}

} // namespace

QPolygonF findGentleWay(const GeneratedGround& ground, QPointF from, QPointF to, double grade) {
    const Lattice lattice = searchedLattice(ground, from, to);
    const double stride = lattice.step * ground.spacing();
    const QPointF corner =
        QPointF(static_cast<double>(lattice.x), static_cast<double>(lattice.z)) * ground.spacing();
    const auto sampleAt = [&](QPointF place) {
        const QPoint index = ((place - corner) / stride).toPoint();
        return std::clamp(index.y(), 0, lattice.depth - 1) * lattice.width +
               std::clamp(index.x(), 0, lattice.width - 1);
    };
    const int goal = sampleAt(to);
    const std::vector<int> next = waysTo(goal, sampleAt(from), ground, lattice, grade);
    std::vector<Station> way = {{from}};
    for (int sample = next[sampleAt(from)]; sample != goal; sample = next[sample]) {
        way.push_back({corner + QPointF(QPoint(sample % lattice.width, sample / lattice.width)) * stride});
    }
    way.push_back({to});
    smoothAlong(way, &Station::place, 2);
    QPolygonF corners({from});
    addCorners(corners, way, 0, way.size() - 1, stride);
    return corners;
}

} // namespace levelweft
