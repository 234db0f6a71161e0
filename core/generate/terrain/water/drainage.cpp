#include "core/generate/terrain/water/drainage.h"

#include "core/base/random.h"

#include <bit>

namespace levelweft {
namespace {

/// A bucket queue that pops the lowest sample, and of equal ones the earliest. It takes a fifth of a heap's
/// time, which erosion needs for its 300 ms.
class LowestFirst {
public:
    explicit LowestFirst(std::size_t samples) : next_(samples) {}

    void push(int sample, std::uint16_t height) {
        std::uint64_t& word = heights_[height / 64];
        const std::uint64_t bit = std::uint64_t{1} << height % 64;
        // Each list is a ring, which is known by its last sample.
        next_[sample] = (word & bit) == 0 ? sample : std::exchange(next_[last_[height]], sample);
        last_[height] = sample;
        word |= bit;
        words_[height / 4096] |= std::uint64_t{1} << height / 64 % 64;
        firstGroup_ = std::min(firstGroup_, height / 4096);
    }

    int pop() {
        while (words_[firstGroup_] == 0) {
            ++firstGroup_;
        }
        const int word = firstGroup_ * 64 + std::countr_zero(words_[firstGroup_]);
        const int last = last_[word * 64 + std::countr_zero(heights_[word])];
        const int first = next_[last];
        next_[last] = next_[first];
        if (first == last) {
            heights_[word] &= heights_[word] - 1;
            if (heights_[word] == 0) {
                words_[firstGroup_] &= words_[firstGroup_] - 1;
            }
        }
        return first;
    }

private:
    std::vector<int> next_;
    /// Only those whose bit is set in `heights_` are ever read, so the rest are left unset.
    std::unique_ptr<int[]> last_{new int[1 << 16]};
    /// A bit for each height that has a list, and one for each word of those bits that is not 0.
    std::array<std::uint64_t, 1024> heights_{};
    std::array<std::uint64_t, 16> words_{};
    int firstGroup_ = 15;
};

} // namespace

Heightmap heightmapOf(const Field& shares) {
    return {(shares.max(0.0F).min(1.0F) * Heightmap::top + 0.5F).cast<std::uint16_t>()};
}

/// A priority flood: it starts at the outlets, and always goes on from the lowest sample that has been
/// reached.
Drainage::Drainage(const Heightmap& heightmap, const Rules& rules)
    : width(static_cast<int>(heightmap.samples.rows())), downstream(heightmap.samples.size(), -1),
      spillLevels(heightmap.samples.size()) {
    const std::uint16_t* heights = heightmap.samples.data();
    const auto count = static_cast<int>(downstream.size());
    LowestFirst reached(count);
    for (int first = 0; first < count; first += width) {
        const bool isEdgeRow = first == 0 || first + width == count;
        for (int sample = first; sample < first + width; ++sample) {
            if (isEdgeRow || sample == first || sample == first + width - 1 ||
                heights[sample] < rules.seaLevel) {
                downstream[sample] = sample;
                reached.push(sample, heights[sample]);
            }
        }
    }
    const std::array offsets = {-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    const int neighbors = rules.crossesCorners ? 8 : 4;
    // The heights of the samples that are in `order`. The others stand too high for water to run to them.
    std::vector<std::uint16_t> flooded(count, 0xffff);
    order.reserve(count);
    for (std::uint16_t level = 0; std::ssize(order) < count;) {
        const int sample = reached.pop();
        const int height = heights[sample];
        order.push_back(sample);
        spillLevels[sample] = level = std::max(level, heights[sample]);
        flooded[sample] = heights[sample];
        const bool endsHere = isOutlet(sample);
        // Slopes get a random weight, or every stream would run along the grid.
        std::uint64_t chance = scramble(sample + 1);
        int steepest = 0;
        for (int side = 0; side < neighbors; ++side, chance >>= 8) {
            const int neighbor = sample + offsets[side];
            // A step off the end of a row lands on the opposite edge, which has been reached already.
            if (endsHere && (neighbor < 0 || neighbor >= count)) {
                continue;
            }
            if (downstream[neighbor] < 0) {
                downstream[neighbor] = sample;
                reached.push(neighbor, heights[neighbor]);
            }
            const int weight = (side < 4 ? 7 : 5) * (16 + static_cast<int>(chance & 31));
            steepest = std::max(steepest, (height - flooded[neighbor]) * weight * 8 + side);
        }
        if (!endsHere && steepest >= 8) {
            downstream[sample] = sample + offsets[steepest % 8];
        }
    }
}

std::vector<float> Drainage::catchments() const {
    std::vector<float> areas(order.size(), 1);
    for (auto sample = order.rbegin(); sample != order.rend(); ++sample) {
        if (!isOutlet(*sample)) {
            areas[downstream[*sample]] += areas[*sample];
        }
    }
    return areas;
}

} // namespace levelweft
