#include "core/generate/terrain/paths/course.h"

#include "core/base/random.h"
#include "core/model/space/grid.h"

#include <QRect>

#include <bit>

namespace levelweft {
namespace {

constexpr std::size_t stationsInStretch = 12;
/// How many samples past a river's edge its water level extends.
constexpr float wetReach = 1.5F;

float eased(float along) {
    along = std::clamp(along, 0.0F, 1.0F);
    return along * along * (3 - 2 * along);
}

Lattice samplesAround(const Area& area, double margin) {
    const Area grown = area.grown(margin);
    const std::int64_t x = sampleBelow(grown.left);
    const std::int64_t z = sampleBelow(grown.bottom);
    return {x, z, static_cast<int>(sampleBelow(grown.right) - x) + 2,
            static_cast<int>(sampleBelow(grown.top) - z) + 2};
}

/// The columns and rows of `lattice` that lie in `part`.
QRect indicesWithin(const Lattice& lattice, const Lattice& part) {
    const auto [left, right] = samplesWithin(lattice.x, lattice.step, lattice.width, part.x, part.width);
    const auto [near, far] = samplesWithin(lattice.z, lattice.step, lattice.depth, part.z, part.depth);
    return left < right && near < far ? QRect(static_cast<int>(left), static_cast<int>(near),
                                              static_cast<int>(right - left), static_cast<int>(far - near))
                                      : QRect();
}

} // namespace

Field& Surfaces::ensureWater() {
    if (water.size() == 0) {
        water.setConstant(ground.rows(), ground.cols(), noWater);
    }
    return water;
}

Course::Course(std::vector<Station> stations, const Style& style)
    : stations_(std::move(stations)), style_(style) {
    const auto bits = [](auto number) { return std::bit_cast<std::uint64_t>(double{number}); };
    for (std::size_t first = 0; first + 1 < stations_.size(); first += stationsInStretch) {
        const std::size_t last = std::min(first + stationsInStretch, stations_.size() - 1);
        Area area;
        std::uint64_t hash = hashOf(style.kind, bits(style.bank));
        for (std::size_t at = first; at <= last; ++at) {
            const Station& station = stations_[at];
            area = area.united(Area::around(station.place, station.halfWidth));
            hash = hashOf(hash, bits(station.place.x()), bits(station.place.y()), bits(station.level),
                          bits(station.halfWidth), bits(station.depth));
        }
        stretches_.push_back({samplesAround(area, reach()), first, last, hash});
    }
}

template <class Visit>
void Course::forSamplesNear(const Lattice& lattice, float beyond, const Visit& visit) const {
    QRect touched;
    std::vector<const Stretch*> near;
    for (const Stretch& stretch : stretches_) {
        if (stretch.reach.touches(lattice)) {
            touched |= indicesWithin(lattice, stretch.reach);
            near.push_back(&stretch);
        }
    }
    std::vector<Nearest> all(static_cast<std::size_t>(touched.width()) * touched.height());
    const auto nearestAt = [&](int column, int row) -> Nearest& {
        return all[static_cast<std::size_t>(row - touched.top()) * touched.width() + column - touched.left()];
    };
    const auto measure = [&](const Station& from, const Station& to) {
        const float farthest = std::max(from.halfWidth, to.halfWidth) + beyond;
        const QRect part =
            indicesWithin(lattice, samplesAround(Area::spanning(from.place, to.place), farthest)) & touched;
        const auto runX = static_cast<float>(to.place.x() - from.place.x());
        const auto runZ = static_cast<float>(to.place.y() - from.place.y());
        const float inverse = 1 / (runX * runX + runZ * runZ + 1e-6F);
        for (int row = part.top(); row <= part.bottom(); ++row) {
            const auto z = static_cast<float>(static_cast<double>(lattice.zAt(row)) - from.place.y());
            for (int column = part.left(); column <= part.right(); ++column) {
                const auto x = static_cast<float>(static_cast<double>(lattice.xAt(column)) - from.place.x());
                const float along = std::clamp((x * runX + z * runZ) * inverse, 0.0F, 1.0F);
                const float squared =
                    (x - runX * along) * (x - runX * along) + (z - runZ * along) * (z - runZ * along);
                if (squared >= farthest * farthest) {
                    continue;
                }
                const float halfWidth = from.halfWidth + (to.halfWidth - from.halfWidth) * along;
                const float distance = std::sqrt(squared);
                const float weight = (farthest + 0.01F - distance) / ((squared + 1) * (squared + 1));
                Nearest& nearest = nearestAt(column, row);
                nearest.levels += weight * (from.level + (to.level - from.level) * along);
                nearest.weights += weight;
                if (distance - halfWidth < nearest.distance) {
                    nearest.distance = distance - halfWidth;
                    nearest.halfWidth = halfWidth;
                    nearest.depth = from.depth + (to.depth - from.depth) * along;
                }
            }
        }
    };
    for (const Stretch* stretch : near) {
        for (std::size_t at = stretch->first; at < stretch->last; ++at) {
            measure(stations_[at], stations_[at + 1]);
        }
    }
    for (int row = touched.top(); row <= touched.bottom(); ++row) {
        for (int column = touched.left(); column <= touched.right(); ++column) {
            if (const Nearest& nearest = nearestAt(column, row); nearest.distance < beyond) {
                visit(column, row, nearest);
            }
        }
    }
}

float Course::carved(float ground, float level, const Nearest& nearest, bool mayRaise) const {
    const float across = 1 + nearest.distance / nearest.halfWidth;
    const float lip = level + style_.sample * 0.2F * std::min(nearest.distance, wetReach);
    const float height = nearest.distance < 0
                             ? level - nearest.depth * (1 - across * across)
                             : lip + (ground - lip) * eased((nearest.distance - wetReach) / style_.bank);
    return std::max(mayRaise ? height : std::min(height, ground), 0.0F);
}

void Course::build(Surfaces& surfaces, const Lattice& lattice) const {
    if (style_.kind == Kind::Line) {
        return;
    }
    forSamplesNear(lattice, reach(), [&](int column, int row, const Nearest& nearest) {
        float& ground = surfaces.ground(column, row);
        const float level = nearest.levels / nearest.weights;
        if (style_.kind == Kind::Road) {
            ground = std::clamp(level + (ground - level) * eased((nearest.distance - 1) / style_.bank), 0.0F,
                                1.0F);
            return;
        }
        const float waterBefore = surfaces.water.size() > 0 ? surfaces.water(column, row) : noWater;
        const bool isDry = ground > std::max(style_.seaLevel, waterBefore);
        const float before = ground;
        ground = std::min(carved(ground, level, nearest, isDry && style_.kind == Kind::DrawnRiver), 1.0F);
        // Where this river cuts below other water, that water is lowered to flow into it.
        if (waterBefore > level) {
            surfaces.water(column, row) = std::max(level, waterBefore - (before - ground));
        }
        if (nearest.distance < wetReach && level > style_.seaLevel + style_.sample / 100) {
            float& water = surfaces.ensureWater()(column, row);
            water = std::max(water, level);
        }
    });
}

Field Course::coverage(const Lattice& lattice, float beyond) const {
    Field shares;
    forSamplesNear(lattice, beyond, [&](int column, int row, const Nearest& nearest) {
        if (shares.size() == 0) {
            shares.setZero(lattice.width, lattice.depth);
        }
        shares(column, row) = eased((beyond - nearest.distance) / 2);
    });
    return shares;
}

std::uint64_t Course::hashOver(const Lattice& lattice) const {
    std::uint64_t hash = 0;
    for (const Stretch& stretch : stretches_) {
        hash = stretch.reach.touches(lattice) ? hashOf(hash, stretch.hash) : hash;
    }
    return hash;
}

} // namespace levelweft
