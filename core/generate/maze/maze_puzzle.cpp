#include "core/generate/maze/maze_puzzle.h"

#include <span>

namespace levelweft {
namespace {

using Index = Tiles::Index;
using Indexes = std::vector<Index>;

/// A shortest way from the spawn to the exit, and how the rest of the maze hangs from it. Places along it are
/// "steps".
class Spine {
public:
    /// The end of a side branch, where a key can lie.
    struct Nook {
        Index tile;
        int step;
        int depth;
    };

    Spine(const Tiles& tiles, const Spread& fromSpawn, Index exit)
        : way(fromSpawn.distance[exit] + 1), branchStep(tiles.size(), -1) {
        Index index = exit;
        for (int step = static_cast<int>(way.size()) - 1; step >= 0;
             index = step-- > 0 ? fromSpawn.towardStart(tiles, index) : index) {
            way[step] = index;
            branchStep[index] = step;
        }
        // A step is unavoidable unless a branch from an earlier one rejoins the way beyond it.
        int rejoined = 0;
        for (int step = 0; step + 1 < std::ssize(way); ++step) {
            if (step > 0 && rejoined <= step) {
                unavoidable.push_back(step);
            }
            rejoined = std::max(rejoined, explore(tiles, step));
        }
    }

    bool isOnWay(Index tile) const { return branchStep[tile] >= 0 && way[branchStep[tile]] == tile; }

    Indexes way;
    /// By tile: the first step from which it is reached without following the way; -1 if only through the
    /// exit.
    std::vector<int> branchStep;
    std::vector<int> unavoidable;
    /// Ascending by step.
    std::vector<Nook> nooks;

private:
    /// Claims the branches that leave at `step`, and returns the furthest step that they touch.
    int explore(const Tiles& tiles, int step) {
        int furthest = step;
        // A depth below zero marks what lies behind one of the designer's doors, where no key may go.
        pending_.assign(1, {way[step], 0});
        for (std::size_t next = 0; next < pending_.size(); ++next) {
            const auto [index, depth] = pending_[next];
            const std::size_t before = pending_.size();
            for (const Index side : tiles.around(index)) {
                if (tiles.isOpen(side) && branchStep[side] < 0) {
                    branchStep[side] = step;
                    pending_.emplace_back(side,
                                          depth < 0 || tiles.has(side, Tiles::Divides) ? -1 : depth + 1);
                }
                furthest = std::max(furthest, branchStep[side]);
            }
            if (depth > 0 && pending_.size() == before && tiles.isFree(index)) {
                nooks.push_back({index, step, tiles.openSides(index) == 1 ? depth : 0});
            }
        }
        return furthest;
    }

    std::vector<std::pair<Index, int>> pending_;
};

/// The free tile that is farthest away, among those behind as many as possible of the designer's doors.
Index farthestFree(const Tiles& tiles, const Spread& spread, bool hasPinnedDoors) {
    std::vector<std::int32_t> doors(hasPinnedDoors ? tiles.size() : 0);
    std::pair<int, Index> best{-1, -1};
    for (const Index index : std::span(spread.order).subspan(1)) {
        const int passed = hasPinnedDoors ? doors[index] = doors[spread.towardStart(tiles, index)] +
                                                           (tiles.has(index, Tiles::Divides) ? 1 : 0)
                                          : 0;
        best = tiles.isFree(index) && passed >= best.first ? std::pair(passed, index) : best;
    }
    return best.second;
}

Index chooseSpawn(const Tiles& tiles, const PinnedPieces& pinned, int variation, Random& random) {
    Indexes free;
    tiles.forEach([&](Index index, Cell tile) {
        if (Tiles::isCell(tile) && tiles.isFree(index)) {
            free.push_back(index);
        }
    });
    if (free.empty() || variation >= 2) {
        return free.empty() ? -1 : random.pick(free);
    }
    // The two ends of the longest way. The middle is the start least likely to have been walled off by hand.
    Index end = pinned.exit.value_or(-1) >= 0 ? *pinned.exit : free[free.size() / 2];
    for (int pass = 0; pass <= variation && end >= 0; ++pass) {
        end = farthestFree(tiles, Spread(tiles, end), false);
    }
    return end;
}

/// Puts locks along a spine.
class Locksmith {
public:
    Locksmith(Tiles& tiles, Spine spine, Puzzle& puzzle)
        : tiles_(tiles), spine_(std::move(spine)), puzzle_(puzzle) {}

    /// Gives the designer's own door a key in front of it, if it has none.
    void completePinnedDoor(const LockKind& kind, const PinnedPieces::Lock& lock, bool isRequested) {
        const int firstDoor = std::ranges::min(steps(lock.doors));
        const bool isNeeded = std::ranges::any_of(lock.doors, [&](Index door) {
            return spine_.isOnWay(door) &&
                   std::ranges::binary_search(spine_.unavoidable, spine_.branchStep[door]);
        });
        // A door off the way is passed by, so its key need only come before the exit.
        const bool blocksWay =
            std::ranges::any_of(lock.doors, [&](Index door) { return spine_.isOnWay(door); });
        const int before = blocksWay ? firstDoor : lastStep();
        bool hasKey = lock.keys.empty() || std::ranges::min(steps(lock.keys)) < before;
        // Small keys are spent, so each small door needs its own.
        const std::size_t keysNeeded = kind == LockKind(false, "Small") ? lock.doors.size() : 1;
        for (std::size_t keys = lock.keys.size(); keys < keysNeeded; ++keys) {
            hasKey = placeKey(kind, 0, before) && hasKey;
        }
        puzzle_.faults += hasKey ? (isNeeded || !isRequested ? 0 : 1) : unfinishable;
    }

    /// Places a door for each of `kinds`, spread along the way, and a key for those that have none.
    void placeLocks(std::vector<LockKind> kinds, const PinnedPieces& pinned, Random& random) {
        const auto keyStep = [&](const LockKind& kind) {
            const auto lock = pinned.locks.find(kind);
            return lock == pinned.locks.end() ? -1 : std::ranges::min(steps(lock->second.keys));
        };
        random.shuffle(kinds);
        std::ranges::stable_sort(kinds, {}, keyStep);
        std::vector<int> sites = spine_.unavoidable;
        std::erase_if(sites, [&](int step) { return !tiles_.isFree(spine_.way[step]); });
        auto site = sites.begin();
        int previousDoor = 0;
        for (std::ptrdiff_t at = 0, count = std::ssize(kinds); at < count; ++at) {
            const int pinnedKey = keyStep(kinds[at]);
            const auto earliest =
                std::upper_bound(site, sites.end(), pinnedKey >= 0 ? pinnedKey : firstFreeNookStep());
            if (earliest == sites.end()) {
                ++puzzle_.faults;
                continue;
            }
            const double share =
                (static_cast<double>(at) + 0.8 + random.unit() * 0.4) / static_cast<double>(count + 1);
            const auto wanted =
                std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(sites.size())),
                         std::ssize(sites) - (count - at));
            site = sites.begin() + std::max(wanted, earliest - sites.begin());
            // A door belongs in a corridor, not on a junction.
            if (sites.end() - site > count - at && tiles_.openSides(spine_.way[*site]) > 2) {
                ++site;
            }
            if (pinnedKey < 0) {
                placeKey(kinds[at], previousDoor, *site);
            }
            previousDoor = *site++;
            put((kinds[at].first ? "Gate" : "Door") + kinds[at].second, spine_.way[previousDoor],
                Tiles::Divides);
        }
    }

    /// A fault that outweighs any number of locks left out.
    static constexpr int unfinishable = 100;

private:
    int lastStep() const { return static_cast<int>(spine_.way.size()) - 1; }

    std::vector<int> steps(const Indexes& tiles) const {
        std::vector<int> found;
        for (const Index tile : tiles) {
            found.push_back(spine_.branchStep[tile] < 0 ? lastStep() : spine_.branchStep[tile]);
        }
        return found;
    }

    int firstFreeNookStep() const {
        const auto nook = std::ranges::find_if(
            spine_.nooks, [&](const Spine::Nook& each) { return tiles_.isFree(each.tile); });
        return nook == spine_.nooks.end() ? lastStep() : nook->step;
    }

    /// In the deepest nook before step `before`, and if possible from step `from` on.
    bool placeKey(const LockKind& kind, int from, int before) {
        const Spine::Nook* best = nullptr;
        const auto merit = [&](const Spine::Nook& nook) { return std::pair(nook.step >= from, nook.depth); };
        for (const Spine::Nook& nook : spine_.nooks) {
            if (nook.step < before && tiles_.isFree(nook.tile) && (!best || merit(nook) > merit(*best))) {
                best = &nook;
            }
        }
        if (best) {
            put((kind.first ? "Switch" : "Key") + kind.second, best->tile, 0);
        }
        return best != nullptr;
    }

    void put(const QString& prefab, Index tile, unsigned flags) {
        tiles_.set(tile, Tiles::Taken | flags);
        puzzle_.pieces.push_back({Name(prefab), tile});
    }

    Tiles& tiles_;
    Spine spine_;
    Puzzle& puzzle_;
};

} // namespace

Puzzle placePuzzle(Tiles& tiles, const MazeSettings& settings, const PinnedPieces& pinned, int variation,
                   Random& random) {
    Puzzle puzzle{.spawn = pinned.spawn ? *pinned.spawn : chooseSpawn(tiles, pinned, variation, random)};
    if (puzzle.spawn < 0) {
        puzzle.faults = Locksmith::unfinishable * 100;
        return puzzle;
    }
    if (!pinned.spawn) {
        puzzle.pieces.push_back({Name("Player"), puzzle.spawn});
        tiles.set(puzzle.spawn, Tiles::Taken);
    }
    const Spread fromSpawn(tiles, puzzle.spawn);
    const Index exit = pinned.exit ? *pinned.exit : farthestFree(tiles, fromSpawn, !pinned.locks.empty());
    if (exit < 0 || fromSpawn.distance[exit] < 0) {
        puzzle.faults = Locksmith::unfinishable * 50;
        return puzzle;
    }
    if (!pinned.exit) {
        puzzle.pieces.push_back({Name("Exit"), exit});
    }
    tiles.set(exit, Tiles::Taken | Tiles::Divides);
    puzzle.pinnedExit = pinned.exit;

    // Switches take their colors from the other end, so that a few of each never share one.
    std::vector<LockKind> requested;
    for (int at = 0; at < settings.keys + settings.switches; ++at) {
        const bool isSwitch = at >= settings.keys;
        requested.emplace_back(isSwitch,
                               lockColors()[isSwitch ? lockColors().size() - 1 - (at - settings.keys) : at]);
    }
    if (requested.empty() && pinned.locks.empty()) {
        return puzzle;
    }
    Locksmith locksmith(tiles, Spine(tiles, fromSpawn, exit), puzzle);
    for (const auto& [kind, lock] : pinned.locks) {
        if (!lock.doors.empty()) {
            locksmith.completePinnedDoor(kind, lock, std::erase(requested, kind) > 0);
        }
    }
    locksmith.placeLocks(std::move(requested), pinned, random);
    return puzzle;
}

int addEnemiesAndCoins(Tiles& tiles, Puzzle& puzzle, int enemies, double coinShare, std::uint64_t seed) {
    if (puzzle.spawn < 0) {
        return enemies;
    }
    const auto put = [&](Name prefab, Index tile) {
        tiles.set(tile, Tiles::Taken);
        puzzle.pieces.push_back({prefab, tile});
    };
    // Chance comes from the tile, so a small change to the maze leaves the rest where it was.
    const auto luck = [&](Index index, int purpose) {
        return Random(hashOf(seed, purpose, tiles.tileOf(index).u, tiles.tileOf(index).v));
    };
    // Nothing behind the exit can be reached, and the designer's exit may stand in the middle of a passage.
    if (puzzle.pinnedExit) {
        tiles.clear(*puzzle.pinnedExit, Tiles::Open);
    }
    const Spread spread(tiles, puzzle.spawn);
    if (puzzle.pinnedExit) {
        tiles.set(*puzzle.pinnedExit, Tiles::Open);
    }
    const int safeDistance = std::clamp(spread.distance[spread.order.back()] / 4, 4, 12);
    std::vector<std::pair<std::uint64_t, Index>> sites;
    for (const Index index : enemies > 0 ? spread.order : Indexes()) {
        if (spread.distance[index] >= safeDistance && tiles.isFree(index)) {
            sites.emplace_back(luck(index, 1).next(), index);
        }
    }
    const int placed = std::clamp(enemies, 0, static_cast<int>(sites.size()));
    std::ranges::partial_sort(sites, sites.begin() + placed);
    const std::array kinds = {Name("EnemyPatrol"), Name("EnemyChaser"), Name("EnemyGuard")};
    for (int at = 0; at < placed; ++at) {
        put(kinds[at % kinds.size()], sites[at].second);
    }
    const Name coin("Coin");
    tiles.forEach([&](Index index, Cell) {
        if (spread.distance[index] > 0 && tiles.openSides(index) == 1 && tiles.isFree(index) &&
            luck(index, 2).chance(coinShare)) {
            put(coin, index);
        }
    });
    return std::max(enemies - placed, 0);
}

} // namespace levelweft
