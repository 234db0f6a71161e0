#include "core/render/grid_indices.h"

namespace levelweft {

std::vector<std::uint32_t> gridIndices(int width, int depth) {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{6} * (width - 1) * (depth - 1));
    for (int row = 0; row + 1 < depth; ++row) {
        for (int column = 0; column + 1 < width; ++column) {
            const auto near = static_cast<std::uint32_t>(row * width + column);
            const std::uint32_t far = near + width;
            indices.insert(indices.end(), {near, far, far + 1, near, far + 1, near + 1});
        }
    }
    return indices;
}

} // namespace levelweft
