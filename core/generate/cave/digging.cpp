#include "core/generate/cave/digging.h"

#include "core/base/random.h"
#include "core/generate/puzzle/disjoint_sets.h"

#include <queue>

namespace levelweft {
namespace {

template <class Entry>
using LeastFirst = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

class Digger {
public:
    Digger(Tiles& tiles, OpenParts parts, Passage passage, std::uint64_t seed)
        : tiles_(tiles), parts_(std::move(parts)), joined_(parts_.members.size()), passage_(passage),
          seed_(seed) {}

    /// The smallest part always digs next, so that no search starts from a large one.
    void run() {
        LeastFirst<std::pair<std::size_t, int>> waiting;
        for (int part = 0; part < std::ssize(parts_.members); ++part) {
            if (!parts_.members[part].empty()) {
                waiting.emplace(parts_.members[part].size(), part);
            }
        }
        for (std::size_t apart = waiting.size(); apart > 1;) {
            const auto [size, part] = waiting.top();
            waiting.pop();
            if (size != parts_.members[part].size()) {
                continue;
            }
            const Tiles::Indexes way = wayOutOf(part);
            if (way.empty()) {
                --apart;
                continue;
            }
            apart -= std::min(dig(way, part), apart);
            waiting.emplace(parts_.members[joined_.root(part)].size(), joined_.root(part));
        }
    }

private:
    int randomCost(Tiles::Index index, int most) const {
        return Random(hashOf(seed_, tiles_.tileOf(index).u, tiles_.tileOf(index).v)).between(0, most);
    }

    int costOf(Tiles::Index index, bool turns) const {
        constexpr int throughRoomWall = 400;
        const int wall = tiles_.has(index, Tiles::InRoom) ? throughRoomWall : 4;
        if (passage_ == Passage::Tunnel) {
            return wall + randomCost(index, 12);
        }
        // A corridor should neither run along a room nor come to its very corner.
        const auto sides = tiles_.beside(index);
        int corners = 0;
        for (int heading = 0; heading < 4; ++heading) {
            corners += tiles_.isOpen(sides[heading] + sides[(heading + 1) % 4] - index) ? 1 : 0;
        }
        return wall + (turns ? 6 : 0) + (corners == 1 ? 16 : 0) + 10 * tiles_.openSides(index);
    }

    /// Returns the closed tiles on the cheapest way to another part, or none if pins wall this part in.
    Tiles::Indexes wayOutOf(int part) {
        struct Trace {
            int cost = 0;
            int heading = -1;
        };
        std::unordered_map<Tiles::Index, Trace> traces;
        LeastFirst<std::pair<int, Tiles::Index>> pending;
        for (const Tiles::Index index : parts_.members[part]) {
            if (tiles_.openSides(index) < 4) {
                pending.emplace(traces[index].cost = randomCost(index, 6), index);
            }
        }
        for (; !pending.empty(); pending.pop()) {
            const auto [cost, index] = pending.top();
            const Trace trace = traces[index];
            for (int heading = 0; heading < 4 && cost == trace.cost; ++heading) {
                const Tiles::Index side = tiles_.around(index)[heading];
                if (tiles_.isOpen(side) && joined_.root(parts_.partOf[side]) != part) {
                    Tiles::Indexes way;
                    for (Tiles::Index at = index; !tiles_.isOpen(at);
                         at = tiles_.around(at)[(traces[at].heading + 2) % 4]) {
                        way.push_back(at);
                    }
                    return way;
                }
                if (!tiles_.has(side, Tiles::Open | Tiles::Pinned | Tiles::OuterWall)) {
                    const Trace further{cost + costOf(side, trace.heading >= 0 && heading != trace.heading),
                                        heading};
                    if (const auto [known, isNew] = traces.try_emplace(side, further);
                        isNew || further.cost < known->second.cost) {
                        known->second = further;
                        pending.emplace(further.cost, side);
                    }
                }
            }
        }
        return {};
    }

    /// Opens the tiles of `way`, and returns how many other parts that joined to `part`.
    std::size_t dig(const Tiles::Indexes& way, int part) {
        std::size_t met = 0;
        for (const Tiles::Index index : way) {
            tiles_.set(index, Tiles::Open);
            parts_.partOf[index] = part;
            parts_.members[joined_.root(part)].push_back(index);
            for (const Tiles::Index side : tiles_.around(index)) {
                met += tiles_.isOpen(side) && merge(part, parts_.partOf[side]) ? 1 : 0;
            }
        }
        return met;
    }

    bool merge(int one, int other) {
        const auto [root, gone] = std::minmax({joined_.root(one), joined_.root(other)});
        if (!joined_.join(root, gone)) {
            return false;
        }
        Tiles::Indexes& all = parts_.members[root];
        Tiles::Indexes more = std::exchange(parts_.members[gone], {});
        if (more.size() > all.size()) {
            all.swap(more);
        }
        all.insert(all.end(), more.begin(), more.end());
        return true;
    }

    Tiles& tiles_;
    OpenParts parts_;
    DisjointSets joined_;
    Passage passage_;
    std::uint64_t seed_;
};

} // namespace

void joinAllParts(Tiles& tiles, Passage passage, std::uint64_t seed) {
    constexpr std::size_t largestPocket = 24;
    OpenParts parts(tiles);
    const int largest = parts.members.empty() ? -1 : parts.largest();
    for (int part = 0; part < std::ssize(parts.members); ++part) {
        Tiles::Indexes& members = parts.members[part];
        if (part != largest && members.size() <= largestPocket &&
            std::ranges::none_of(members, [&](Tiles::Index index) {
                return tiles.has(index, Tiles::Pinned | Tiles::InRoom);
            })) {
            for (const Tiles::Index index : std::exchange(members, {})) {
                tiles.clear(index, Tiles::Open);
            }
        }
    }
    Digger(tiles, std::move(parts), passage, seed).run();
}

} // namespace levelweft
