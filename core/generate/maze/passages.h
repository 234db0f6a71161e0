#pragma once

#include "core/base/random.h"
#include "core/model/space/grid.h"

#include <QStringList>

namespace levelweft {

/// A rectangle of maze cells and the passages between them, as a carving algorithm sees it. Cells are indexes
/// into an array with a border of visited cells, so no algorithm checks bounds. Directions follow `headings`.
class Passages {
public:
    using Index = std::int32_t;

    Passages(int width, int height, bool keepsOrder = false);

    int width() const { return width_; }
    int height() const { return height_; }
    /// One more than the highest index.
    Index size() const { return static_cast<Index>(visited_.size()); }
    Index at(int x, int y) const { return (y + 1) * stride_ + x + 1; }
    Cell cellOf(Index index) const { return {index % stride_ - 1, index / stride_ - 1}; }
    Index neighbor(Index index, int direction) const { return index + offsets_[direction]; }
    Index randomCell(Random& random) const {
        const auto x = static_cast<int>(random.below(width_));
        return at(x, static_cast<int>(random.below(height_)));
    }

    bool isVisited(Index index) const { return visited_[index] != Mark::No; }
    void visit(Index index) { visited_[index] = Mark::Yes; }
    /// A bit for each direction in which the neighbor has not been visited.
    unsigned unvisitedAround(Index index) const {
        const auto bit = [&](Index other) { return static_cast<unsigned>(visited_[other]); };
        return (bit(index + stride_) | bit(index + 1) << 1 | bit(index - stride_) << 2 |
                bit(index - 1) << 3) ^
               15U;
    }

    /// Opens the wall on one side of a cell.
    void open(Index index, int direction) {
        // A passage is kept by the cell to its south or west.
        const Index keeper = direction < 2 ? index : neighbor(index, direction);
        open_[keeper * 2 + (direction & 1)] = Mark::Yes;
        if (keepsOrder_) {
            order_.emplace_back(index, direction);
        }
    }
    bool isOpenNorth(Index index) const { return open_[index * 2] == Mark::Yes; }
    bool isOpenEast(Index index) const { return open_[index * 2 + 1] == Mark::Yes; }
    /// The cell and direction of each opening, in carving order. Empty unless `keepsOrder` was set.
    const std::vector<std::pair<Index, int>>& order() const { return order_; }

private:
    /// Not a char type, so the compiler knows that writing one changes no other member.
    enum class Mark : std::uint8_t { No, Yes };

    int width_;
    int height_;
    Index stride_;
    std::array<Index, 4> offsets_;
    std::vector<Mark> visited_;
    std::vector<Mark> open_;
    bool keepsOrder_;
    std::vector<std::pair<Index, int>> order_;
};

/// Picks a direction from the non-empty bit set `choices`: `ahead` with a probability of `straightness` if it
/// is among them, and otherwise any.
inline int pickDirection(Random& random, unsigned choices, int ahead = 0, double straightness = 0) {
    // Twelve slots hold one, two, three or four choices evenly, so picking takes no branch.
    static constexpr auto table = [] {
        std::array<std::array<std::uint8_t, 12>, 16> picks{};
        for (unsigned set = 1; set < 16; ++set) {
            for (unsigned slot = 0, direction = 0; slot < 12; direction = (direction + 1) % 4) {
                if (set >> direction & 1) {
                    picks[set][slot++] = static_cast<std::uint8_t>(direction);
                }
            }
        }
        return picks;
    }();
    if (straightness > 0 && (choices >> ahead & 1) && random.chance(straightness)) {
        return ahead;
    }
    return table[choices][random.below(12)];
}

/// A way to carve a perfect maze: every cell joined, by exactly one path.
struct MazeAlgorithm {
    QString name;
    void (*carve)(Passages& passages, Random& random, double straightness);
};

const std::vector<MazeAlgorithm>& mazeAlgorithms();
/// `name` must be that of one of the `mazeAlgorithms`.
const MazeAlgorithm& mazeAlgorithm(const QString& name);

} // namespace levelweft
