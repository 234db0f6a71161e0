#include "core/generate/pattern/joining.h"

#include <queue>

namespace levelweft {
namespace {

class Joiner {
public:
    Joiner(Sheet& solved, const PatternContext& context, WfcSolver& solver, Random& random)
        : solved_(solved), context_(context), solver_(solver), random_(random), failures_(solved.size, 0),
          isOnWay_(solved.size, 0) {}

    /// The closed cells on the cheapest ways between the places.
    Cells planWays(const Cells& places) {
        const Tiles tiles = context_.tilesOf(solved_);
        Tiles::Indexes cameFrom(tiles.size(), -1);
        std::ranges::fill(isOnWay_.numbers, 0);
        Cells closed;
        for (const Cell place : places) {
            Tiles::Index index = tiles.at(place);
            if (cameFrom[index] < 0) {
                search(tiles, index, cameFrom);
            }
            for (; !std::exchange(isOnWay_[tiles.tileOf(index)], 1); index = cameFrom[index]) {
                if (!tiles.isOpen(index) && context_.isFree(tiles.tileOf(index))) {
                    closed.push_back(tiles.tileOf(index));
                }
            }
        }
        return closed;
    }

    /// Solves the square around a cell again with that cell open, without closing any of the planned ways.
    void open(Cell cell) {
        if (isOpen(cell)) {
            return;
        }
        const int side = solver_.windowSide();
        const int reach = side + random_.between(0, 3) + std::min(failures_[cell], 8);
        const QRect inner = QRect(cell.u, cell.v, 1, 1).adjusted(-reach, -reach, reach, reach);
        const QRect outer = inner.adjusted(1 - side, 1 - side, side - 1, side - 1) & solved_.cells();
        const Cell corner{outer.left(), outer.top()};
        std::vector<CellConstraint> constraints;
        std::vector<CellConstraint> preferences;
        forCellsIn(outer, [&](Cell each) {
            const bool isEdge =
                !context_.own().adjusted(1, 1, -1, -1).contains(each.u, each.v) && !isOnWay_[each];
            if (!inner.contains(each.u, each.v) || !context_.isFree(each)) {
                constraints.push_back({each - corner, solved_[each]});
            } else if (isOnWay_[each]) {
                (isOpen(each) || each == cell ? constraints : preferences)
                    .push_back({each - corner, CellConstraint::anyOpen});
            } else if (isEdge && !isOpen(each)) {
                preferences.push_back({each - corner, solved_[each]});
            }
        });
        const std::size_t requiredCount = constraints.size();
        constraints.insert(constraints.end(), preferences.begin(), preferences.end());
        const std::optional<Sheet> patch = solver_.patch(outer.size(), constraints, requiredCount, random_);
        failures_[cell] += patch ? 0 : 1;
        forCellsIn(patch ? outer : QRect(), [&](Cell each) { solved_[each] = (*patch)[each - corner]; });
    }

private:
    bool isOpen(Cell cell) const { return solver_.meets(solved_[cell], {cell, CellConstraint::anyOpen}); }

    /// Finds the cheapest ways from `start`. A closed cell costs much more than an open one, and more again
    /// after each failure to open it.
    void search(const Tiles& tiles, Tiles::Index start, Tiles::Indexes& cameFrom) const {
        constexpr int closedCost = 50;
        using Entry = std::pair<std::int64_t, Tiles::Index>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> pending;
        cameFrom[start] = start;
        for (pending.emplace(0, start); !pending.empty();) {
            const auto [cost, index] = pending.top();
            pending.pop();
            for (const Tiles::Index side : tiles.around(index)) {
                if (cameFrom[side] < 0 && (tiles.isOpen(side) || !tiles.has(side, Tiles::Pinned))) {
                    cameFrom[side] = index;
                    pending.emplace(cost + (tiles.isOpen(side)
                                                ? 1
                                                : closedCost * (1 + 3 * failures_[tiles.tileOf(side)])),
                                    side);
                }
            }
        }
    }

    Sheet& solved_;
    const PatternContext& context_;
    WfcSolver& solver_;
    Random& random_;
    Sheet failures_;
    Sheet isOnWay_;
};

} // namespace

bool joinPlaces(Sheet& solved, const Cells& places, const PatternContext& context, WfcSolver& solver,
                int rounds, Random& random) {
    Joiner joiner(solved, context, solver, random);
    for (int round = 0;; ++round) {
        const Cells closed = places.size() < 2 ? Cells() : joiner.planWays(places);
        if (closed.empty() || round == rounds) {
            return closed.empty();
        }
        for (const Cell cell : closed) {
            joiner.open(cell);
        }
    }
}

} // namespace levelweft
