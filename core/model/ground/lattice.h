#pragma once

#include "core/base/rounding.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace levelweft {

/// A rectangle of terrain samples, `step` apart. Sample (x, z) lies at (x, z) times the ground's spacing.
struct Lattice {
    std::int64_t x = 0;
    std::int64_t z = 0;
    int width = 1;
    int depth = 1;
    int step = 1;

    std::int64_t xAt(std::int64_t column) const { return x + column * step; }
    std::int64_t zAt(std::int64_t row) const { return z + row * step; }
    Lattice grown(int margin) const {
        return {xAt(-margin), zAt(-margin), width + 2 * margin, depth + 2 * margin, step};
    }
    /// Whether the rectangles from their first samples to their last overlap.
    bool touches(const Lattice& other) const {
        return x <= other.xAt(other.width - 1) && other.x <= xAt(width - 1) &&
               z <= other.zAt(other.depth - 1) && other.z <= zAt(depth - 1);
    }
    /// The same samples in pieces small enough to stay in the processor's cache, row by row.
    std::vector<Lattice> pieces() const;
};

/// The first and the end index, along one axis of a lattice, of the samples in [first, first + length).
constexpr std::pair<std::int64_t, std::int64_t> samplesWithin(std::int64_t origin, int step, int count,
                                                              std::int64_t first, int length) {
    return {std::max<std::int64_t>(0, -floorDivide(origin - first, step)),
            std::min<std::int64_t>(count, -floorDivide(origin - first - length, step))};
}

/// The index of the sample at or below a coordinate that is given in samples. It is clamped to a billion
/// either way.
std::int64_t sampleBelow(double coordinate);

} // namespace levelweft
