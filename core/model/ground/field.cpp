#include "core/model/ground/field.h"

namespace levelweft {
namespace {

/// Where a place lies between two neighboring samples along one axis.
struct Between {
    Between(std::int64_t offset, int step, int count) {
        offset = std::clamp<std::int64_t>(offset, 0, std::int64_t{count - 1} * step);
        first = static_cast<int>(offset / step);
        second = std::min(first + 1, count - 1);
        share = static_cast<float>(offset % step) / static_cast<float>(step);
    }

    int first;
    int second;
    float share;
};

} // namespace

Field resampled(const Field& field, const Lattice& from, const Lattice& to) {
    std::vector<Between> columns;
    columns.reserve(to.width);
    for (int column = 0; column < to.width; ++column) {
        columns.emplace_back(to.xAt(column) - from.x, from.step, from.width);
    }
    Field result(to.width, to.depth);
    for (int row = 0; row < to.depth; ++row) {
        const Between rows(to.zAt(row) - from.z, from.step, from.depth);
        const float* near = &field(0, rows.first);
        const float* far = &field(0, rows.second);
        float* value = &result(0, row);
        for (const auto& [first, second, share] : columns) {
            const float start = near[first] + (near[second] - near[first]) * share;
            *value++ = rows.share == 0
                           ? start
                           : start + (far[first] + (far[second] - far[first]) * share - start) * rows.share;
        }
    }
    return result;
}

void Splat::cover(std::size_t layer, const Field& share) {
    for (Field& weight : weights) {
        weight -= weight * share;
    }
    weights[layer] += share;
}

} // namespace levelweft
