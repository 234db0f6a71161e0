#include "core/generate/maze/passages.h"
#include "core/generate/puzzle/disjoint_sets.h"

#include <QRect>

#include <bit>

namespace levelweft {
namespace {

using Index = Passages::Index;

constexpr int north = 0;
constexpr int east = 1;

/// Opens the way to a neighbor and visits it.
Index drill(Passages& passages, Index from, int direction) {
    passages.open(from, direction);
    const Index to = passages.neighbor(from, direction);
    passages.visit(to);
    return to;
}

Index visitRandomCell(Passages& passages, Random& random) {
    const Index cell = passages.randomCell(random);
    passages.visit(cell);
    return cell;
}

void backtracker(Passages& passages, Random& source, double straightness) {
    Random random(source.next());
    // Only cells that had another way to go are worth backing up to.
    std::vector<Index> forks(static_cast<std::size_t>(passages.width()) * passages.height() + 1);
    std::size_t depth = 0;
    int direction = north;
    for (Index cell = visitRandomCell(passages, random);;) {
        if (const unsigned choices = passages.unvisitedAround(cell); choices != 0) {
            forks[depth] = cell;
            depth += (choices & (choices - 1)) != 0 ? 1 : 0;
            direction = pickDirection(random, choices, direction, straightness);
            cell = drill(passages, cell, direction);
        } else if (depth > 0) {
            cell = forks[--depth];
        } else {
            return;
        }
    }
}

/// The frontier of Prim's algorithm: a list of cells per weight, and a bit per list that is not empty.
class Frontier {
public:
    static constexpr unsigned weights = 64 * 64;

    explicit Frontier(Index cells) : next_(cells) {}

    bool isEmpty() const { return groups_ == 0; }

    /// `entry` is a cell times four, plus the direction in which it was entered.
    void add(Index entry, unsigned weight) {
        next_[entry / 4] = std::exchange(first_[weight], entry);
        used_[weight / 64] |= std::uint64_t{1} << weight % 64;
        groups_ |= std::uint64_t{1} << weight / 64;
    }

    Index takeLightest() {
        const int group = std::countr_zero(groups_);
        const int weight = group * 64 + std::countr_zero(used_[group]);
        const Index entry = first_[weight];
        first_[weight] = next_[entry / 4];
        used_[group] &= used_[group] - (first_[weight] == 0 ? 1 : 0);
        groups_ &= groups_ - (used_[group] == 0 ? 1 : 0);
        return entry;
    }

private:
    std::vector<Index> next_;
    std::array<Index, weights> first_{};
    std::array<std::uint64_t, 64> used_{};
    std::uint64_t groups_ = 0;
};

/// A cell's weight is drawn when it first joins the frontier, which is the first time that it matters.
void prim(Passages& passages, Random& source, double straightness) {
    Random random(source.next());
    Frontier frontier(passages.size());
    // In `passages`, visited means on the frontier or joined. A straight run has to tell those apart.
    Passages joined(straightness > 0 ? passages.width() : 0, straightness > 0 ? passages.height() : 0);
    int entered = north;
    for (Index cell = visitRandomCell(passages, random);;) {
        for (unsigned around = passages.unvisitedAround(cell); around != 0; around &= around - 1) {
            const int direction = std::countr_zero(around);
            const Index next = passages.neighbor(cell, direction);
            passages.visit(next);
            frontier.add(next * 4 + direction, random.below(Frontier::weights));
        }
        if (straightness > 0) {
            joined.visit(cell);
            if (!joined.isVisited(passages.neighbor(cell, entered)) && random.chance(straightness)) {
                cell = drill(passages, cell, entered);
                continue;
            }
        }
        do {
            if (frontier.isEmpty()) {
                return;
            }
            const Index entry = frontier.takeLightest();
            cell = entry / 4;
            entered = entry % 4;
        } while (straightness > 0 && joined.isVisited(cell));
        passages.open(passages.neighbor(cell, entered ^ 2), entered);
    }
}

void kruskal(Passages& passages, Random& random, double straightness) {
    std::vector<Index> walls;
    for (int y = 0; y < passages.height(); ++y) {
        for (int x = 0; x < passages.width(); ++x) {
            walls.insert(walls.end(), {passages.at(x, y) * 2 + north, passages.at(x, y) * 2 + east});
        }
    }
    random.shuffle(walls);
    DisjointSets joined(passages.size());
    for (const Index wall : walls) {
        const int direction = wall % 2;
        // This algorithm marks no cells, so only the border counts as visited.
        for (Index cell = wall / 2, next = passages.neighbor(cell, direction);
             !passages.isVisited(next) && joined.join(cell, next);
             cell = std::exchange(next, passages.neighbor(next, direction))) {
            passages.open(cell, direction);
            if (!random.chance(straightness)) {
                break;
            }
        }
    }
}

/// Loop-erased random walks: overwriting the way out of a cell erases any loop through it.
void wilson(Passages& passages, Random& random, double straightness) {
    const Passages untouched(passages.width(), passages.height());
    std::vector<std::uint8_t> wayOut(passages.size());
    passages.visit(passages.at(passages.width() / 2, passages.height() / 2));
    for (Index start = 0; start < passages.size(); ++start) {
        int direction = north;
        for (Index cell = start; !passages.isVisited(cell); cell = passages.neighbor(cell, direction)) {
            direction = pickDirection(random, untouched.unvisitedAround(cell), direction, straightness * 0.9);
            wayOut[cell] = static_cast<std::uint8_t>(direction);
        }
        for (Index cell = start; !passages.isVisited(cell); cell = passages.neighbor(cell, wayOut[cell])) {
            passages.visit(cell);
            passages.open(cell, wayOut[cell]);
        }
    }
}

void eller(Passages& passages, Random& random, double straightness) {
    DisjointSets joined(passages.size());
    std::vector<int> lastRisenRow(passages.size(), -1);
    std::vector<int> columns(passages.width());
    std::iota(columns.begin(), columns.end(), 0);
    for (int y = 0; y < passages.height(); ++y) {
        const bool isLast = y + 1 == passages.height();
        for (Index cell = passages.at(0, y); cell < passages.at(passages.width() - 1, y); ++cell) {
            if ((isLast || random.chance(0.5 + straightness * 0.45)) && joined.join(cell, cell + 1)) {
                passages.open(cell, east);
            }
        }
        // Every set must go on into the next row at least once.
        random.shuffle(columns);
        for (const int x : isLast ? std::vector<int>() : columns) {
            const Index cell = passages.at(x, y);
            if (std::exchange(lastRisenRow[joined.root(cell)], y) != y ||
                random.chance(0.3 * (1 - straightness))) {
                joined.join(cell, passages.neighbor(cell, north));
                passages.open(cell, north);
            }
        }
    }
}

/// Grows mostly from the newest cell, and otherwise from any.
void growingTree(Passages& passages, Random& random, double straightness) {
    std::vector<std::pair<Index, int>> growing = {{visitRandomCell(passages, random), north}};
    while (!growing.empty()) {
        auto& chosen = growing[random.chance(0.75) ? growing.size() - 1 : random.below(growing.size())];
        if (const unsigned choices = passages.unvisitedAround(chosen.first); choices != 0) {
            const int direction = pickDirection(random, choices, chosen.second, straightness);
            growing.emplace_back(drill(passages, chosen.first, direction), direction);
        } else {
            chosen = growing.back();
            growing.pop_back();
        }
    }
}

/// Starting in the first corner makes the first unvisited cell always touch the maze, so the hunt never
/// rescans.
void huntAndKill(Passages& passages, Random& random, double straightness) {
    const Passages untouched(passages.width(), passages.height());
    for (Index start = 0; start < passages.size(); ++start) {
        if (passages.isVisited(start)) {
            continue;
        }
        passages.visit(start);
        int direction = north;
        if (const unsigned inMaze = untouched.unvisitedAround(start) & ~passages.unvisitedAround(start);
            inMaze != 0) {
            direction = pickDirection(random, inMaze) ^ 2;
            passages.open(start, direction ^ 2);
        }
        for (Index cell = start; passages.unvisitedAround(cell) != 0;) {
            direction = pickDirection(random, passages.unvisitedAround(cell), direction, straightness);
            cell = drill(passages, cell, direction);
        }
    }
}

/// Each chamber is split by a wall with one gap, until it is a single corridor.
void division(Passages& passages, Random& random, double straightness) {
    for (std::vector<QRect> chambers = {{0, 0, passages.width(), passages.height()}}; !chambers.empty();) {
        const QRect chamber = chambers.back();
        chambers.pop_back();
        const int x = chamber.x();
        const int y = chamber.y();
        const int width = chamber.width();
        const int height = chamber.height();
        if (width == 1 || height == 1) {
            for (int step = 0; step + 1 < width * height; ++step) {
                passages.open(width == 1 ? passages.at(x, y + step) : passages.at(x + step, y),
                              width == 1 ? north : east);
            }
            continue;
        }
        const bool isWide = width == height ? random.chance(0.5) : width > height;
        const bool splitsWidth = isWide != random.chance(straightness * 0.7);
        const int cut = random.between(1, (splitsWidth ? width : height) - 1);
        const int gap = random.between(0, (splitsWidth ? height : width) - 1);
        if (splitsWidth) {
            passages.open(passages.at(x + cut - 1, y + gap), east);
            chambers.insert(chambers.end(), {{x + cut, y, width - cut, height}, {x, y, cut, height}});
        } else {
            passages.open(passages.at(x + gap, y + cut - 1), north);
            chambers.insert(chambers.end(), {{x, y + cut, width, height - cut}, {x, y, width, cut}});
        }
    }
}

} // namespace

const std::vector<MazeAlgorithm>& mazeAlgorithms() {
    static const std::vector<MazeAlgorithm> algorithms = {{"backtracker", backtracker},
                                                          {"prim", prim},
                                                          {"kruskal", kruskal},
                                                          {"wilson", wilson},
                                                          {"eller", eller},
                                                          {"growing-tree", growingTree},
                                                          {"hunt-and-kill", huntAndKill},
                                                          {"division", division}};
    return algorithms;
}

const MazeAlgorithm& mazeAlgorithm(const QString& name) {
    return *std::ranges::find(mazeAlgorithms(), name, &MazeAlgorithm::name);
}

} // namespace levelweft
