#pragma once

#include "core/generate/pattern/example.h"

namespace levelweft {

/// The distinct windows of an example, which are its squares of `side` x `side` cells, and which of them can
/// overlap when they are one cell apart.
class Windows {
public:
    /// Fails if the example is smaller than a window, or has too many different ones.
    static Result<Windows> of(const Example& example, int side);

    int side() const { return side_; }
    int count() const { return static_cast<int>(weights_.size()); }
    /// How often the window occurs in the example.
    std::uint32_t weightOf(int window) const { return weights_[window]; }
    int contentAt(int window, Cell cell) const {
        return cells_[(static_cast<std::size_t>(window) * side_ + cell.v) * side_ + cell.u];
    }

    /// A number for the cells that a window shares with the next toward `heading`.
    int overlapOf(int window, int heading) const { return overlaps_[window][heading]; }
    int overlapCount() const { return static_cast<int>(followers_.size()); }
    /// The windows that can come next after a window with that overlap.
    const std::vector<int>& followersOf(int overlap) const { return followers_[overlap]; }

    /// Explains to the designer why the example cannot be tiled, showing a window that nothing continues, and
    /// suggests a remedy.
    QString explainTilingFailure(const Example& example) const;

private:
    explicit Windows(int side) : side_(side) {}

    void findOverlaps();

    int side_;
    std::u32string cells_;
    std::vector<std::uint32_t> weights_;
    /// By window: the corner of its first occurrence, and the index of the example's sheet that it is in.
    std::vector<std::pair<Cell, std::size_t>> sources_;
    std::vector<std::array<int, 4>> overlaps_;
    std::vector<std::vector<int>> followers_;
};

} // namespace levelweft
