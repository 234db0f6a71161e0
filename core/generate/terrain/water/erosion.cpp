#include "core/generate/terrain/water/erosion.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/generate/terrain/land/noise.h"
#include "core/generate/terrain/water/drainage.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr std::int64_t mostErodedSamples = std::int64_t{2049} * 2049;
constexpr std::int64_t coarsestSamples = 1200;
/// The share of the hollows' water that is left for lakes. The beds of rivers hold some more.
constexpr double keptWater = 0.09;
/// The rise per unit at which fallen rock comes to rest.
constexpr float restingSlope = 0.72F;

/// From 0 on the edge to 1 well inside, for a sample along one side.
float insideness(std::int64_t at, std::int64_t count) {
    const auto along = std::clamp(
        static_cast<float>(std::min(at, count - 1 - at)) * 10 / static_cast<float>(count), 0.0F, 1.0F);
    return along * (2 - along);
}

Field fadeOf(Eigen::Index width, Eigen::Index depth) {
    const Eigen::ArrayXf across =
        Eigen::ArrayXf::NullaryExpr(width, [&](Eigen::Index column) { return insideness(column, width); });
    Field fade(width, depth);
    for (Eigen::Index row = 0; row < depth; ++row) {
        fade.col(row) = across * insideness(row, depth);
    }
    return fade;
}

/// The samples that are not on the edge, or their neighbors in one direction.
template <class Samples>
auto inner(Samples& samples, int x = 0, int z = 0) {
    return samples.block(1 + x, 1 + z, samples.rows() - 2, samples.cols() - 2);
}

void soften(Field& field, float share) {
    const Field around = inner(field, -1) + inner(field, 1) + inner(field, 0, -1) + inner(field, 0, 1);
    inner(field) += (around * 0.25F - inner(field)) * share;
}

/// Upsamples `coarse` to the next finer lattice, which `fade` covers. It is warped a little, so that valleys
/// wind and do not keep to the rows of the coarse lattice.
Field upsampled(const Field& coarse, const Field& fade, int seed) {
    const Lattice fine{0, 0, static_cast<int>(fade.rows()), static_cast<int>(fade.cols())};
    const auto bend = [&](int axis) -> Field {
        return (noiseField({hashOf(seed, axis), 7.3}, fine) - 0.5F) * fade * 1.6F;
    };
    const Field bendX = bend(0);
    const Field bendZ = bend(1);
    Field field = Field::Zero(fine.width, fine.depth);
    for (int row = 1; row + 1 < fine.depth; ++row) {
        for (int column = 1; column + 1 < fine.width; ++column) {
            field(column, row) =
                interpolated(coarse, column / 2.0 + bendX(column, row), row / 2.0 + bendZ(column, row));
        }
    }
    soften(field, 0.6F);
    return field;
}

/// Does one step of stream erosion. A stream cuts down by its slope and the square root of its catchment, and
/// hollows silt up. Working upstream makes a step of any length stable.
void cutStreams(Field& land, const Field& fade, float power, float leastFall, float seaLevel) {
    const Heightmap rounded = heightmapOf(land);
    const Drainage drainage(rounded, {});
    const std::vector<float> areas = drainage.catchments();
    float* heights = land.data();
    const float* fades = fade.data();
    const std::uint16_t* before = rounded.samples.data();
    // What the stream from above runs into: the ground, or the water in a hollow.
    std::vector<float> surfaces(areas.size());
    for (const int sample : drainage.order) {
        float& height = heights[sample];
        if (drainage.isOutlet(sample)) {
            surfaces[sample] = height;
            continue;
        }
        const float stride = drainage.stride(sample);
        const float below = surfaces[drainage.downstream[sample]] + leastFall * stride;
        if (height > below) {
            const float cut = power * fades[sample] * std::min(std::sqrt(areas[sample]) - 1, 40.0F) / stride;
            height = (height + cut * std::max(below, std::min(height, seaLevel))) / (1 + cut);
        } else if (drainage.spillLevels[sample] > before[sample]) {
            height += (below - height) * 0.04F * fades[sample];
        }
        surfaces[sample] = std::max(height, below);
    }
}

/// Lets the sides of fresh cuts give way, so that they open into valleys with sharp ridges between them.
void widenCuts(Field& land, const Field& before, const Field& fade, float sideDrop) {
    const Field change = land - before;
    const auto beside = [&](int x, int z) { return inner(change, x, z).min(inner(change, -x, -z)); };
    const Field lowest = (beside(1, 0).min(beside(0, 1)) + sideDrop)
                             .min(beside(1, 1).min(beside(1, -1)) + sideDrop * 1.41421F);
    inner(land) += (lowest.min(0.0F) - inner(change)).min(0.0F) * inner(fade) * 0.5F;
}

/// Moves rock down the slopes that are too steep for it, and notes in `fallen` where it arrives.
void slide(Field& land, const Field& fade, float restingDrop, Field& fallen) {
    Field gain = Field::Zero(land.rows() - 2, land.cols() - 2);
    for (const auto [x, z] : {std::array{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        const auto drop = inner(land, x, z) - inner(land);
        gain += drop - drop.min(restingDrop).max(-restingDrop);
    }
    gain *= inner(fade) * 0.12F;
    inner(land) += gain;
    inner(fallen) += gain.max(0.0F) / restingDrop;
}

/// Returns a histogram of the water depths that the samples would have if every hollow were full.
std::vector<std::int64_t> countDepths(const Heightmap& heightmap, const Drainage& drainage) {
    std::vector<std::int64_t> counts(1 << 16);
    for (std::size_t at = 0; at < drainage.spillLevels.size(); ++at) {
        ++counts[drainage.spillLevels[at] - heightmap.samples.data()[at]];
    }
    return counts;
}

std::int64_t waterHeldBy(const Field& land, float seaLevel) {
    const Heightmap heightmap = heightmapOf(land);
    const std::vector<std::int64_t> counts = countDepths(
        heightmap, Drainage(heightmap, {.seaLevel = static_cast<int>(seaLevel * Heightmap::top + 1)}));
    std::int64_t water = 0;
    for (std::size_t depth = 0; depth < counts.size(); ++depth) {
        water += counts[depth] * static_cast<std::int64_t>(depth);
    }
    return water;
}

/// Lays the same depth of silt in every hollow, just enough that they can contain no more than `water` in
/// all. The shallow ones become flat valley floors, and the deep ones keep a lake.
void siltUp(Field& land, std::int64_t water) {
    const Heightmap heightmap = heightmapOf(land);
    const Drainage drainage(heightmap, {.crossesCorners = false});
    const std::vector<std::int64_t> counts = countDepths(heightmap, drainage);
    int silt = 0xffff;
    for (std::int64_t wet = counts[silt]; silt > 0 && wet <= water; wet += counts[--silt]) {
        water -= wet;
    }
    for (std::size_t at = 0; at < drainage.spillLevels.size(); ++at) {
        if (const int height = heightmap.samples.data()[at]; drainage.spillLevels[at] > height) {
            land.data()[at] =
                static_cast<float>(std::min<int>(height + silt, drainage.spillLevels[at])) / Heightmap::top;
        }
    }
}

} // namespace

Lattice Catchment::lattice(std::int64_t mostSamples) const {
    Lattice coarse = extent;
    while (std::int64_t{coarse.width} * coarse.depth > mostSamples &&
           std::min(coarse.width, coarse.depth) > 8) {
        coarse = {extent.x, extent.z, (coarse.width + 1) / 2, (coarse.depth + 1) / 2, coarse.step * 2};
    }
    return coarse;
}

Field Catchment::sampled(const Lattice& lattice) const {
    Field all(lattice.width, lattice.depth);
    const std::vector<Lattice> pieces = lattice.pieces();
    parallelFor(pieces.size(), [&](std::size_t at) {
        const Lattice& piece = pieces[at];
        all.block((piece.x - lattice.x) / lattice.step, (piece.z - lattice.z) / lattice.step, piece.width,
                  piece.depth) = shares(piece);
    });
    return all;
}

Erosion::Erosion(const Catchment& land, bool isDraft)
    : lattice_(land.lattice(isDraft ? draftSamples : mostErodedSamples)), isDraft_(isDraft),
      before_(land.sampled(lattice_)) {
    const int coarsest = land.lattice(coarsestSamples).step;
    for (int step = coarsest; step >= lattice_.step; step /= 2) {
        const int skip = step / lattice_.step;
        const Lattice lattice{0, 0, (lattice_.width - 1) / skip + 1, (lattice_.depth - 1) / skip + 1};
        const Field before = Field::NullaryExpr(lattice.width, lattice.depth, [&](auto column, auto row) {
            return before_(column * skip, row * skip);
        });
        const Field none = Field::Zero(lattice.width, lattice.depth);
        if (std::min(lattice.width, lattice.depth) < 3) {
            change_ = scree_ = none;
            return;
        }
        const Field fade = fadeOf(lattice.width, lattice.depth);
        Field heights = before + (step == coarsest ? none : upsampled(change_, fade, step));
        scree_ = step == coarsest ? none : upsampled(scree_, fade, step) * 0.5F;
        const float run = static_cast<float>(step) / land.height;
        const Field uncut = heights;
        const bool isLastOfDraft = isDraft && step == lattice_.step;
        const int ages = heights.size() > draftSamples ? 4 : (isLastOfDraft ? 2 : 6);
        const float power = step == coarsest ? 0.015F : (heights.size() > draftSamples ? 0.05F : 0.1F);
        for (int age = 0; age < ages; ++age) {
            cutStreams(heights, fade, isLastOfDraft ? power * 2 : power, run * 0.003F, land.seaLevel * 0.9F);
            widenCuts(heights, uncut, fade, 0.25F * run);
            slide(heights, fade, restingSlope * run, scree_);
        }
        change_ = heights - before;
        soften(change_, step == 1 ? 0.6F : 0.2F);
    }
    Field heights = (before_ + change_).max(0.0F).min(1.0F);
    siltUp(heights,
           static_cast<std::int64_t>(static_cast<double>(waterHeldBy(before_, land.seaLevel)) * keptWater));
    change_ = heights - before_;
    soften(scree_, 0.8F);
    scree_ = smoothStep(scree_, 0.26F, 0.12F);
}

void Erosion::applyTo(Field& shares, const Lattice& lattice, float amount) const {
    if (!touches(lattice)) {
        return;
    }
    Field change = resampled(change_, lattice_, lattice);
    if (!isDraft_ && lattice_.step > 1) {
        // What lies between the eroded samples is worn away too, or it would make hollows of its own.
        const Field between = shares - resampled(before_, lattice_, lattice);
        change -= between * Field::NullaryExpr(lattice.width, lattice.depth, [&](auto column, auto row) {
                      const auto inside = [&](std::int64_t offset, std::int64_t count) {
                          const std::int64_t toEdge = std::min(offset, (count - 1) * lattice_.step - offset);
                          return std::clamp(static_cast<float>(toEdge) / 4, 0.0F, 1.0F);
                      };
                      return inside(lattice.xAt(column) - lattice_.x, lattice_.width) *
                             inside(lattice.zAt(row) - lattice_.z, lattice_.depth);
                  });
    }
    shares += change * amount;
}

Field Erosion::scree(const Lattice& lattice) const {
    return resampled(scree_, lattice_, lattice);
}

} // namespace levelweft
