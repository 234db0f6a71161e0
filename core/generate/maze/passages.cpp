#include "core/generate/maze/passages.h"

namespace levelweft {

Passages::Passages(int width, int height, bool keepsOrder)
    : width_(width), height_(height), stride_(width + 2), offsets_{stride_, 1, -stride_, -1},
      visited_(static_cast<std::size_t>(stride_) * (height + 2), Mark::Yes), open_(visited_.size() * 2),
      keepsOrder_(keepsOrder) {
    for (int y = 0; y < height; ++y) {
        std::fill_n(visited_.begin() + at(0, y), width, Mark::No);
    }
}

} // namespace levelweft
