#pragma once

#include "core/model/ground/lattice.h"
#include "core/model/object.h"

#include <Eigen/Core>

#include <array>
#include <vector>

namespace levelweft {

/// One number per sample of a lattice, indexed (column, row). Terrain code keeps to arithmetic that IEEE 754
/// defines exactly, so that every machine gives the same bits: Eigen's sqrt, pow and exp do not qualify.
using Field = Eigen::ArrayXXf;

/// The same for equal lattices, as the key of a cache.
inline QString textOf(const Lattice& lattice) {
    return QString::asprintf("%lld %lld %d %d %d", qlonglong{lattice.x}, qlonglong{lattice.z}, lattice.width,
                             lattice.depth, lattice.step);
}

/// Rises smoothly from 0 at `middle - reach` to 1 at `middle + reach`.
template <class Values>
Field rising(const Values& values, float middle, float reach) {
    Field along = ((values - middle) * (0.5F / reach) + 0.5F).max(0.0F).min(1.0F);
    along = along * along * (3.0F - 2.0F * along);
    return along;
}

/// The value between four samples, at a place in samples that is clamped to the array.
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
    /// The square of the slope's sine: 0 on the flat and 1 on a wall.
    Field steepness;
    /// The height of the surface of rivers and lakes, or `noWater`. It reaches a little way under their
    /// banks. Empty when there is none near. The sea is no part of it.
    Field water;
};

/// The layers that a terrain starts with, in their order.
enum SplatLayer { Sand, Grass, Meadow, Rock, Snow, SplatLayerCount };

constexpr int mostGroundLayers = 16;

/// The weight of each of the ground's layers. At every sample they sum to one.
struct Splat {
    std::vector<Field> weights;

    /// Lays one layer over the others, by a share from 0 to 1.
    void cover(std::size_t layer, const Field& share);
};

/// How thickly one prefab grows, from 0 to 1 for a plant on every sample.
struct Growth {
    Name prefab;
    bool isTree = false;
    Field density;
};

} // namespace levelweft
