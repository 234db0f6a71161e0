#include "core/generate/pattern/joining.h"

#include <queue>

namespace levelweft {
namespace {

class Joiner {
public:
    Joiner(Sheet& woven, const Setting& setting, Weaver& weaver, Random& random)
        : woven_(woven), setting_(setting), weaver_(weaver), random_(random), failures_(woven.size, 0),
          isOnWay_(woven.size, 0) {}

    /// The closed cells on the cheapest ways between the places.
    Cells planWays(const Cells& places) {
        const Tiles tiles = setting_.tilesOf(woven_);
        Tiles::Indexes cameFrom(tiles.size(), -1);
        std::ranges::fill(isOnWay_.numbers, 0);
        Cells closed;
        for (const Cell place : places) {
            Tiles::Index index = tiles.at(place);
            if (cameFrom[index] < 0) {
                search(tiles, index, cameFrom);
            }
            for (; !std::exchange(isOnWay_[tiles.tileOf(index)], 1); index = cameFrom[index]) {
                if (!tiles.isOpen(index) && setting_.isFree(tiles.tileOf(index))) {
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
        const int side = weaver_.windowSide();
        const int reach = side + random_.between(0, 3) + std::min(failures_[cell], 8);
        const QRect inner = QRect(cell.u, cell.v, 1, 1).adjusted(-reach, -reach, reach, reach);
        const QRect outer = inner.adjusted(1 - side, 1 - side, side - 1, side - 1) & woven_.cells();
        const Cell corner{outer.left(), outer.top()};
        std::vector<Wish> wishes;
        std::vector<Wish> hopes;
        forCellsIn(outer, [&](Cell each) {
            const bool isEdge =
                !setting_.own().adjusted(1, 1, -1, -1).contains(each.u, each.v) && !isOnWay_[each];
            if (!inner.contains(each.u, each.v) || !setting_.isFree(each)) {
                wishes.push_back({each - corner, woven_[each]});
            } else if (isOnWay_[each]) {
                (isOpen(each) || each == cell ? wishes : hopes).push_back({each - corner, Wish::anyOpen});
            } else if (isEdge && !isOpen(each)) {
                hopes.push_back({each - corner, woven_[each]});
            }
        });
        const std::size_t musts = wishes.size();
        wishes.insert(wishes.end(), hopes.begin(), hopes.end());
        const std::optional<Sheet> patch = weaver_.patch(outer.size(), wishes, musts, random_);
        failures_[cell] += patch ? 0 : 1;
        forCellsIn(patch ? outer : QRect(), [&](Cell each) { woven_[each] = (*patch)[each - corner]; });
    }

private:
    bool isOpen(Cell cell) const { return weaver_.meets(woven_[cell], {cell, Wish::anyOpen}); }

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

    Sheet& woven_;
    const Setting& setting_;
    Weaver& weaver_;
    Random& random_;
    Sheet failures_;
    Sheet isOnWay_;
};

} // namespace

bool joinPlaces(Sheet& woven, const Cells& places, const Setting& setting, Weaver& weaver, int rounds,
                Random& random) {
    Joiner joiner(woven, setting, weaver, random);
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
