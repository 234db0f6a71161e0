#include "core/generate/terrain/water/rivers.h"

#include "core/generate/terrain/water/drainage.h"

#include <bit>

namespace levelweft {
namespace {

constexpr std::int64_t mostRiverSamples = std::int64_t{1025} * 1025;
/// How far water lies below its banks, and the least depth of a lake, in units of the sample spacing.
constexpr float freeboard = 0.25F;
constexpr float shallowestLake = 0.7F;

/// The tree of a catchment's streams.
class Streams {
public:
    Streams(const Catchment& land, const Lattice& lattice)
        : land_(land), lattice_(lattice), heights_(heightmapOf(land.sampled(lattice))),
          drainage_(heights_, {.seaLevel = static_cast<int>(land.seaLevel * Heightmap::top)}),
          areas_(drainage_.catchments()), mainSource_(areas_.size(), -1), isTaken_(areas_.size()),
          springArea_(std::max(static_cast<float>(areas_.size()) / 700, 3.0F)) {
        for (const int sample : drainage_.order) {
            if (int& source = mainSource_[drainage_.downstream[sample]];
                !drainage_.isOutlet(sample) && (source < 0 || areas_[sample] > areas_[source])) {
                source = sample;
            }
        }
    }

    /// Returns the mouths of the streams that drain the most land. A mouth is the last sample before a stream
    /// joins a larger one or reaches an outlet.
    std::vector<int> largestMouths(std::size_t count) const {
        std::vector<int> mouths;
        for (const int sample : drainage_.order) {
            const int next = drainage_.downstream[sample];
            if (areas_[sample] > springArea_ * 2 && next != sample &&
                (drainage_.isOutlet(next) || mainSource_[next] != sample)) {
                mouths.push_back(sample);
            }
        }
        std::ranges::stable_sort(mouths, std::greater(), [&](int sample) { return areas_[sample]; });
        mouths.resize(std::min(count, mouths.size()));
        return mouths;
    }

    /// Returns a stream's samples from its mouth up to its spring.
    std::vector<int> samplesFrom(int mouth) const {
        std::vector<int> samples = {drainage_.downstream[mouth]};
        for (int sample = mouth; sample >= 0 && areas_[sample] >= springArea_; sample = mainSource_[sample]) {
            samples.push_back(sample);
        }
        return samples;
    }

    Course courseThrough(const std::vector<int>& samples) const {
        const auto step = static_cast<float>(lattice_.step);
        int outlet = samples.front();
        while (!drainage_.isOutlet(outlet)) {
            outlet = drainage_.downstream[outlet];
        }
        const float end = levelAt(outlet);
        std::vector<Station> stations;
        stations.reserve(samples.size());
        // Stations are about three samples apart, and the last is the spring.
        const std::size_t skip = std::max(3 / lattice_.step, 1);
        for (std::size_t far = 0; far < samples.size() - 1 + skip; far += skip) {
            const std::size_t at = std::min(far, samples.size() - 1);
            const int sample = samples[at];
            const float size = std::sqrt(areas_[samples[std::max<std::size_t>(at, 1)]]) * step;
            const float fromSpring = std::min(static_cast<float>(samples.size() - at) * step / 24, 1.0F);
            // A river that leaves the land grows shallow, or its bed would be a hollow behind the edge.
            const float deepest = end > land_.seaLevel ? 0.3F + (levelAt(sample) - end) * land_.height : 3;
            stations.push_back({{static_cast<double>(lattice_.xAt(sample % drainage_.width)),
                                 static_cast<double>(lattice_.zAt(sample / drainage_.width))},
                                levelAt(sample),
                                std::min(0.9F + size / 90, 9.0F),
                                std::min({0.35F + size / 130, deepest, 3.0F}) * fromSpring / land_.height});
        }
        smoothAlong(stations, &Station::place, 3);
        smoothAlong(stations, &Station::halfWidth, 6);
        return {std::move(stations), {Course::Kind::WildRiver, 4, 1 / land_.height, land_.seaLevel}};
    }

    /// Fills the hollow that a sample lies in, if it is deep enough to be a lake.
    void fillLakeAt(int start, Field& lakes) {
        const std::uint16_t* heights = heights_.samples.data();
        const std::uint16_t level = drainage_.spillLevels[start];
        if (isTaken_[start] ||
            static_cast<float>(level - heights[start]) / Heightmap::top * land_.height < shallowestLake) {
            return;
        }
        if (lakes.size() == 0) {
            lakes.setConstant(lattice_.width, lattice_.depth, noWater);
        }
        const float surface = levelAt(start);
        // No hollow reaches the edge, so each of its samples has all eight neighbors.
        for (std::vector<int> waiting = {start}; !waiting.empty();) {
            const int sample = waiting.back();
            waiting.pop_back();
            for (int side = 0; side < 9; ++side) {
                const int neighbor = sample + side % 3 - 1 + (side / 3 - 1) * drainage_.width;
                lakes.data()[neighbor] = std::max(lakes.data()[neighbor], surface);
                if (heights[neighbor] < level && drainage_.spillLevels[neighbor] == level &&
                    !isTaken_[neighbor]) {
                    isTaken_[neighbor] = true;
                    waiting.push_back(neighbor);
                }
            }
        }
    }

private:
    float levelAt(int sample) const {
        return std::max(static_cast<float>(drainage_.spillLevels[sample]) / Heightmap::top -
                            freeboard / land_.height,
                        land_.seaLevel);
    }

    const Catchment& land_;
    Lattice lattice_;
    Heightmap heights_;
    Drainage drainage_;
    std::vector<float> areas_;
    /// The neighbor that brings each sample the most water, or -1.
    std::vector<int> mainSource_;
    std::vector<bool> isTaken_;
    /// A stream begins where this many samples drain into it.
    float springArea_;
};

} // namespace

Rivers::Rivers(const Catchment& land, int count, bool isDraft)
    : lattice_(land.lattice(isDraft ? draftSamples / 4 : mostRiverSamples)) {
    Streams streams(land, lattice_);
    for (const int mouth : streams.largestMouths(count)) {
        const std::vector<int> samples = streams.samplesFrom(mouth);
        courses_.push_back(streams.courseThrough(samples));
        for (const int sample : samples) {
            streams.fillLakeAt(sample, lakes_);
        }
    }
}

void Rivers::build(Surfaces& surfaces, const Lattice& lattice) const {
    if (!lattice.touches(lattice_)) {
        return;
    }
    const auto [left, right] = samplesWithin(lattice.x, lattice.step, lattice.width, lattice_.x + 1,
                                             (lattice_.width - 1) * lattice_.step - 1);
    const auto [near, far] = samplesWithin(lattice.z, lattice.step, lattice.depth, lattice_.z + 1,
                                           (lattice_.depth - 1) * lattice_.step - 1);
    if (left >= right || near >= far) {
        return;
    }
    // Only the samples within the catchment's edge are touched.
    const Lattice inside{lattice.xAt(left), lattice.zAt(near), static_cast<int>(right - left),
                         static_cast<int>(far - near), lattice.step};
    Surfaces part{surfaces.ground.block(left, near, inside.width, inside.depth)};
    for (const Course& course : courses_) {
        course.build(part, inside);
    }
    addLakes(part, inside);
    surfaces.ground.block(left, near, inside.width, inside.depth) = part.ground;
    if (part.water.size() > 0) {
        surfaces.ensureWater().block(left, near, inside.width, inside.depth) = part.water;
    }
}

void Rivers::addLakes(Surfaces& surfaces, const Lattice& lattice) const {
    if (lakes_.size() == 0) {
        return;
    }
    const int shift = std::countr_zero(static_cast<unsigned>(lattice_.step));
    const auto nearest = [&](std::int64_t offset) { return (offset + lattice_.step / 2) >> shift; };
    for (int row = 0; row < lattice.depth; ++row) {
        const float* levels = &lakes_(0, nearest(lattice.zAt(row) - lattice_.z));
        for (int column = 0; column < lattice.width; ++column) {
            if (const float level = levels[nearest(lattice.xAt(column) - lattice_.x)]; level > noWater) {
                surfaces.ensureWater()(column, row) = level;
            }
        }
    }
}

} // namespace levelweft
