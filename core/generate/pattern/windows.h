#pragma once

#include "core/generate/pattern/example.h"

namespace levelweft {

/// The different squares of cells that an example has, and which of them can overlap when they are one cell
/// apart.
class Windows {
public:
    /// Refused if the example is smaller than a window, or has too many different ones.
    static Result<Windows> of(const Example& example, int side);

    int side() const { return side_; }
    int count() const { return static_cast<int>(weights_.size()); }
    /// How often it occurs.
    std::uint32_t weightOf(int window) const { return weights_[window]; }
    int contentAt(int window, Cell cell) const {
        return cells_[(static_cast<std::size_t>(window) * side_ + cell.v) * side_ + cell.u];
    }

    /// A number for the cells that a window shares with the next toward `heading`.
    int overlapOf(int window, int heading) const { return overlaps_[window][heading]; }
    int overlapCount() const { return static_cast<int>(followers_.size()); }
    /// The windows that can be the next, for a window with that overlap.
    const std::vector<int>& followersOf(int overlap) const { return followers_[overlap]; }

    /// Shows where the example comes to an end, and says what would help.
    QString whyStuck(const Example& example) const;

private:
    explicit Windows(int side) : side_(side) {}

    void findOverlaps();

    int side_;
    std::u32string cells_;
    std::vector<std::uint32_t> weights_;
    /// The corner of its first occurrence, and in which of the example's sheets that is.
    std::vector<std::pair<Cell, std::size_t>> sources_;
    std::vector<std::array<int, 4>> overlaps_;
    std::vector<std::vector<int>> followers_;
};

} // namespace levelweft
