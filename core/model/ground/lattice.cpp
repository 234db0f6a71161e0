#include "core/model/ground/lattice.h"

#include <algorithm>
#include <cmath>

namespace levelweft {

std::vector<Lattice> Lattice::pieces() const {
    // One more than a power of two, so that a heightmap's last row is not a piece of its own.
    constexpr int side = 129;
    std::vector<Lattice> all;
    for (int row = 0; row < depth; row += side) {
        for (int column = 0; column < width; column += side) {
            all.push_back(
                {xAt(column), zAt(row), std::min(side, width - column), std::min(side, depth - row), step});
        }
    }
    return all;
}

std::int64_t sampleBelow(double coordinate) {
    constexpr double farthest = 1e9;
    return static_cast<std::int64_t>(std::floor(std::clamp(coordinate, -farthest, farthest)));
}

} // namespace levelweft
