#include "core/generate/terrain/paths/drawn_paths.h"

#include "core/base/random.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/paths/curve.h"

namespace levelweft {
namespace {

/// These heights are in units of the sample spacing.
constexpr float roadOverWater = 0.6F;
constexpr float riverUnderBanks = 0.3F;

/// Evens out the heights, and cuts and fills as much as keeps the road within `grade`. Its ends stay on the
/// ground.
void gradeRoad(std::vector<Station>& stations, float grade, float lowest) {
    smoothAlong(stations, &Station::level, 24);
    std::vector<float> reached(stations.size());
    for (std::size_t at = 1; at < stations.size(); ++at) {
        reached[at] =
            reached[at - 1] + static_cast<float>(lengthOf(stations[at].place - stations[at - 1].place));
    }
    const float start = stations.front().level;
    const float end = stations.back().level;
    grade = std::max(grade, std::abs(end - start) / (reached.back() + 1e-3F));
    // The road that only cuts and the road that only fills both keep to the grade, and so does their mean.
    std::vector<float> cut(stations.size());
    std::ranges::transform(stations, cut.begin(), &Station::level);
    std::vector<float> filled = cut;
    const auto limit = [&](std::size_t at, std::size_t neighbor) {
        const float most = std::abs(reached[at] - reached[neighbor]) * grade;
        cut[at] = std::min(cut[at], cut[neighbor] + most);
        filled[at] = std::max(filled[at], filled[neighbor] - most);
    };
    for (std::size_t at = 1; at < stations.size(); ++at) {
        limit(at, at - 1);
    }
    for (std::size_t at = stations.size() - 1; at > 0; --at) {
        limit(at - 1, at);
    }
    for (std::size_t at = 0; at < stations.size(); ++at) {
        const float behind = reached[at] * grade;
        const float ahead = (reached.back() - reached[at]) * grade;
        const float level = std::min({(cut[at] + filled[at]) / 2, start + behind, end + ahead});
        stations[at].level = std::max({level, start - behind, end - ahead, lowest});
    }
}

/// A road lies flat on a site, such as a city's, so each part between sites is graded by itself.
void gradeBetweenSites(std::vector<Station>& stations, const DrawnPaths::Land& land, float grade,
                       float lowest) {
    const auto isOnSite = [&](const Station& station) {
        return land.isOnSite(sampleBelow(station.place.x() + 0.5), sampleBelow(station.place.y() + 0.5));
    };
    for (auto first = stations.begin(); first + 1 != stations.end();) {
        const auto last = std::find_if(first + 1, stations.end() - 1, isOnSite);
        std::vector<Station> part(first, last + 1);
        gradeRoad(part, grade, lowest);
        std::ranges::copy(part, first);
        first = last;
    }
}

/// The water runs from the higher end, and never uphill.
void runDownhill(std::vector<Station>& stations, float underBanks, float seaLevel) {
    if (stations.front().level < stations.back().level) {
        std::ranges::reverse(stations);
    }
    float level = 1;
    for (Station& station : stations) {
        station.level = level = std::max(std::min(level, station.level - underBanks), seaLevel);
    }
    smoothAlong(stations, &Station::level, 2);
}

} // namespace

DrawnPaths::DrawnPaths(const ListEntries& paths, const ListEntries& layers, const Land& land) {
    const float sample = 1 / land.heightInSamples;
    // Rivers come first, so that a road crosses one whichever was drawn first.
    ListEntries ordered = paths;
    std::ranges::stable_partition(ordered, [](const Values& path) { return path.text("kind") == "river"; });
    for (const Values& path : ordered) {
        const auto number = [&](const QString& name) { return static_cast<float>(path.number(name)); };
        const std::vector<QPolygonF> runs = curveThrough(pointsOf(path));
        const Station usual{{}, 0, number("width") / 2, number("depth") / land.height};
        std::vector<Station> stations;
        for (const QPolygonF& run : runs) {
            for (const QPointF place : run.mid(stations.empty() ? 0 : 1)) {
                stations.emplace_back(usual).place = place;
            }
        }
        if (stations.empty()) {
            continue;
        }
        Course::Style style{Course::Kind::Line, number("bank"), sample, land.seaLevel};
        const bool isRiver = path.text("kind") == "river";
        if (isRiver) {
            style.kind = Course::Kind::DrawnRiver;
            takeHeights(stations, land, riverUnderBanks * sample);
            runDownhill(stations, riverUnderBanks * sample, land.seaLevel);
        } else if (path.text("kind") == "road") {
            style.kind = Course::Kind::Road;
            takeHeights(stations, land, roadOverWater * sample);
            gradeBetweenSites(stations, land, number("grade") / 100 * sample,
                              land.seaLevel > 0 ? land.seaLevel + roadOverWater * sample : 0);
        }
        paths_.push_back({{std::move(stations), style}, indexOfEntry(layers, surfaceOf(path)), isRiver});
        hasRiver_ = hasRiver_ || isRiver;
        lay(path, runs);
    }
}

void DrawnPaths::takeHeights(std::vector<Station>& stations, const Land& land, float overWater) const {
    // The land is asked for in fixed squares, which it remembers from one step of a drag to the next.
    constexpr int side = 32;
    Lattice square{0, 0, 0, 0};
    Surfaces surfaces;
    for (Station& station : stations) {
        const std::int64_t x = sampleBelow(station.place.x() + 0.5);
        const std::int64_t z = sampleBelow(station.place.y() + 0.5);
        if (square.width == 0 || !square.touches({x, z})) {
            square = {floorDivide(x, side) * side, floorDivide(z, side) * side, side, side};
            surfaces = land.surfaces(square);
            build(surfaces, square);
        }
        const float water = std::max(surfaces.ensureWater()(x - square.x, z - square.z), land.seaLevel);
        const float ground = surfaces.ground(x - square.x, z - square.z);
        station.level = water > 0 ? std::max(ground, water + overWater) : ground;
    }
}

void DrawnPaths::lay(const Values& path, const std::vector<QPolygonF>& runs) {
    if (path.text("along").isEmpty()) {
        return;
    }
    const QString side = path.text("side");
    const float scale = typedValue(path.number("scale"));
    Object object{
        Name(path.text("along")), {}, {}, scale == 1 ? Fields() : Fields().withScale({scale, scale, scale})};
    const double beside = side == "middle" ? 0 : path.number("width") / 2 + path.number("offset");
    for (const bool isLeft : {false, true}) {
        if (side != "both" && isLeft != (side == "left")) {
            continue;
        }
        for (const QPolygonF& run : runs) {
            for (const PathSpot& spot :
                 pathSpotsAlong(run, path.number("every"), isLeft ? beside : -beside)) {
                object.rotation.y = wrappedDegrees(spot.turn + path.number("turn") + (isLeft ? 180 : 0));
                laid_.push_back({spot.place, object});
            }
        }
    }
}

void DrawnPaths::build(Surfaces& surfaces, const Lattice& lattice) const {
    for (const Path& path : paths_) {
        path.course.build(surfaces, lattice);
    }
}

void DrawnPaths::paint(Splat& splat, const Lattice& lattice) const {
    for (const Path& path : paths_) {
        if (const Field share =
                path.layer < 0 ? Field() : path.course.coverage(lattice, path.isRiver ? 2.5F : 1);
            share.size() > 0) {
            splat.cover(path.layer, share);
        }
    }
}

void DrawnPaths::clear(Field& open, const Lattice& lattice) const {
    for (const Path& path : paths_) {
        if (const Field share = path.course.coverage(lattice, 1.5F); share.size() > 0) {
            open = (share > 0).select(0.0F, open);
        }
    }
}

std::uint64_t DrawnPaths::hashOver(const Lattice& lattice) const {
    std::uint64_t hash = 0;
    for (const Path& path : paths_) {
        if (const std::uint64_t own = path.course.hashOver(lattice); own != 0) {
            hash = hashOf(hash, own, path.layer);
        }
    }
    return hash;
}

} // namespace levelweft
