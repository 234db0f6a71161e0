#include "core/render/land/water_surface.h"

namespace levelweft {

std::vector<Vec3> waterTriangles(const Patch& patch, double spacing) {
    std::vector<Vec3> corners;
    const Field& water = patch.water;
    const auto stride = static_cast<float>(spacing * patch.lattice.step);
    const auto corner = [&](int column, int row) {
        return Vec3{static_cast<float>(column) * stride, water(column, row),
                    static_cast<float>(row) * stride};
    };
    for (int row = 0; row + 1 < water.cols(); ++row) {
        const auto isWet = [&](int column) {
            return water(column, row) > noWater && water(column, row + 1) > noWater;
        };
        for (int first = 0; first + 1 < water.rows(); ++first) {
            if (!isWet(first) || !isWet(first + 1)) {
                continue;
            }
            // A lake's row is one rectangle.
            const auto isLevel = [&](int column) {
                return water(column, row) == water(first, row) && water(column, row + 1) == water(first, row);
            };
            int last = first + 1;
            while (last + 1 < water.rows() && isLevel(first) && isLevel(last) && isLevel(last + 1)) {
                ++last;
            }
            corners.insert(corners.end(), {corner(first, row), corner(first, row + 1), corner(last, row + 1),
                                           corner(first, row), corner(last, row + 1), corner(last, row)});
            first = last - 1;
        }
    }
    return corners;
}

} // namespace levelweft
