#pragma once

#include "core/model/ground/lattice.h"
#include "core/model/objects/object.h"

#include <Eigen/Core>

#include <array>
#include <vector>

namespace levelweft {

/// One number per sample of a lattice, indexed (column, row). Terrain code keeps to arithmetic that IEEE 754
/// defines exactly, so that every machine gives the same bits: Eigen's sqrt, pow and exp do not qualify.
using Field = Eigen::ArrayXXf;

/// A text that identifies the lattice, for use as a cache key.
inline QString textOf(const Lattice& lattice) {
    return QString::asprintf("%lld %lld %d %d %d", qlonglong{lattice.x}, qlonglong{lattice.z}, lattice.width,
                             lattice.depth, lattice.step);
}

/// Rises smoothly from 0 at `middle - reach` to 1 at `middle + reach`.
template <class Values>
Field smoothStep(const Values& values, float middle, float reach) {
    Field along = ((values - middle) * (0.5F / reach) + 0.5F).max(0.0F).min(1.0F);
    along = along * along * (3.0F - 2.0F * along);
    return along;
}

/// Interpolates bilinearly at a position given in samples, which is clamped to the array.
template <class Samples>
float interpolated(const Samples& samples, double column, double row) {
    column = std::clamp(column, 0.0, static_cast<double>(samples.rows() - 1));
    row = std::clamp(row, 0.0, static_cast<double>(samples.cols() - 1));
    const auto left = static_cast<Eigen::Index>(column);
    const auto near = static_cast<Eigen::Index>(row);
    const Eigen::Index right = std::min(left + 1, samples.rows() - 1);
    const auto along = [&](Eigen::Index at) {
        const double first = samples(left, at);
        return first + (samples(right, at) - first) * (column - static_cast<double>(left));
    };
    const double first = along(near);
    return static_cast<float>(first + (along(std::min(near + 1, samples.cols() - 1)) - first) *
                                          (row - static_cast<double>(near)));
}

/// A field over the lattice `from`, read at the samples of `to`. Beyond its edge it has the edge's values.
Field resampled(const Field& field, const Lattice& from, const Lattice& to);

constexpr float noWater = -1e30F;

/// The shape of the ground over a lattice.
struct Patch {
    Lattice lattice;
    /// In world units.
    Field heights;
    /// The rise per unit along each axis. The normal is (-riseX, 1, -riseZ), normalized.
    Field riseX;
    Field riseZ;
    /// The squared sine of the slope's angle: 0 on flat ground and 1 on a vertical wall.
    Field steepness;
    /// The surface height of rivers and lakes, or `noWater`. It extends a little way under their banks, and
    /// does not include the sea. The array is empty when there is no such water nearby.
    Field water;
};

/// The layers that a terrain starts with, in their order.
enum SplatLayer { Sand, Grass, Meadow, Rock, Snow, SplatLayerCount };

constexpr int mostGroundLayers = 16;

/// The weight of each of the ground's layers. At every sample they sum to one.
struct Splat {
    std::vector<Field> weights;

    /// Blends `layer` over the others, with an opacity from 0 to 1 for each sample.
    void cover(std::size_t layer, const Field& share);
};

/// How densely one prefab grows. A density of 1 is a plant on every sample.
struct PlantDensity {
    Name prefab;
    bool isTree = false;
    Field density;
};

} // namespace levelweft
