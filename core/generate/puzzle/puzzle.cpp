#include "core/generate/puzzle/puzzle.h"

#include "core/base/words.h"

#include <span>

namespace levelweft {
namespace {

using Index = Tiles::Index;
using Indexes = Tiles::Indexes;

/// In a maze, a dead end has one open side. In open space, it is a tile from which no step leads farther from
/// the start.
bool isDeadEnd(const Tiles& tiles, const FloodFill& flood, Index index) {
    return tiles.isMaze() ? tiles.openSides(index) == 1
                          : std::ranges::none_of(tiles.around(index), [&](Index side) {
                                return flood.distance[side] > flood.distance[index];
                            });
}

/// A shortest way from the spawn to the exit, and the side branches that leave it. A step is an index into
/// `way`.
class CriticalPath {
public:
    /// The end of a side branch, where a key can lie.
    struct BranchEnd {
        Index tile;
        int step;
        int depth;
    };

    CriticalPath(const Tiles& tiles, const FloodFill& fromSpawn, Index exit)
        : way(fromSpawn.wayTo(tiles, exit)), branchStep(tiles.size(), -1) {
        for (int step = 0; step < std::ssize(way); ++step) {
            branchStep[way[step]] = step;
        }
        if (!tiles.isMaze()) {
            fromWay_.emplace(tiles, way);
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
    /// The steps that every way to the exit passes, ascending.
    std::vector<int> unavoidable;
    /// Ascending by step.
    std::vector<BranchEnd> branchEnds;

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
                                          depth < 0 || tiles.has(side, Tiles::Chokepoint) ? -1 : depth + 1);
                }
                furthest = std::max(furthest, branchStep[side]);
            }
            if (depth <= 0 || !tiles.isFree(index)) {
                continue;
            }
            if (!fromWay_ && pending_.size() == before) {
                branchEnds.push_back({index, step, tiles.openSides(index) == 1 ? depth : 0});
            } else if (fromWay_ && (tiles.isSeenFromSide() || isDeadEnd(tiles, *fromWay_, index))) {
                branchEnds.push_back({index, step, fromWay_->distance[index]});
            }
        }
        return furthest;
    }

    std::vector<std::pair<Index, int>> pending_;
    /// Only in open space, where a branch may run close beside the way.
    std::optional<FloodFill> fromWay_;
};

/// The free tile of a storey that is farthest away, among those behind as many as possible of the designer's
/// doors.
Index farthestFree(const Tiles& tiles, const FloodFill& flood, int storey, bool hasPinnedDoors) {
    std::vector<std::int32_t> doors(hasPinnedDoors ? tiles.size() : 0);
    std::pair<int, Index> best{-1, -1};
    for (const Index index : std::span(flood.order).subspan(1)) {
        const int passed = hasPinnedDoors ? doors[index] = doors[flood.towardStart(tiles, index)] +
                                                           (tiles.has(index, Tiles::Chokepoint) ? 1 : 0)
                                          : 0;
        best = tiles.isFree(index) && tiles.storeyOf(index) == storey && passed >= best.first
                   ? std::pair(passed, index)
                   : best;
    }
    return best.second;
}

Index chooseSpawn(const Tiles& tiles, const PinnedPieces& pinned, int variation, Random& random) {
    if (pinned.entrance) {
        const FloodFill flood(tiles, *pinned.entrance);
        const auto nearest =
            std::ranges::find_if(flood.order, [&](Index index) { return tiles.isFree(index); });
        if (nearest != flood.order.end()) {
            return *nearest;
        }
    }
    // In so large an open space, the first tile is far enough from the last, and a search for a better one
    // would make a cave slower than a maze.
    constexpr Index largeSpace = 250'000;
    for (Index index = 0; !tiles.isMaze() && tiles.size() > largeSpace && variation == 0 && !pinned.exit &&
                          index < tiles.size();
         ++index) {
        if (tiles.isFree(index)) {
            return index;
        }
    }
    Indexes free;
    tiles.forEach([&](Index index, Cell tile) {
        if ((Tiles::isCell(tile) || !tiles.isMaze()) && storeyOfOwnCell(tile) == 0 && tiles.isFree(index)) {
            free.push_back(index);
        }
    });
    if (free.empty() || variation >= 2) {
        return free.empty() ? -1 : random.pick(free);
    }
    // Variations 0 and 1 are the two ends of the longest way. The search starts in the middle, which is the
    // least likely to have been walled off by hand.
    Index end = pinned.exit.value_or(-1) >= 0 ? *pinned.exit : free[free.size() / 2];
    for (int pass = 0; pass <= variation && end >= 0; ++pass) {
        end = farthestFree(tiles, FloodFill(tiles, end), 0, false);
    }
    return end;
}

/// Places doors along the critical path, and their keys in its side branches.
class LockPlacer {
public:
    LockPlacer(Tiles& tiles, CriticalPath path, Puzzle& puzzle)
        : tiles_(tiles), path_(std::move(path)), puzzle_(puzzle) {}

    /// Gives the designer's own door a key in front of it, if it has none.
    void completePinnedDoor(const LockKind& kind, const PinnedPieces::Lock& lock, bool isRequested) {
        const int firstDoor = std::ranges::min(steps(lock.doors));
        const bool isNeeded = std::ranges::any_of(lock.doors, [&](Index door) {
            return path_.isOnWay(door) &&
                   std::ranges::binary_search(path_.unavoidable, path_.branchStep[door]);
        });
        // A door off the way is passed by, so its key need only come before the exit.
        const bool blocksWay =
            std::ranges::any_of(lock.doors, [&](Index door) { return path_.isOnWay(door); });
        const int before = blocksWay ? firstDoor : lastStep();
        bool hasKey = lock.keys.empty() || std::ranges::min(steps(lock.keys)) < before;
        // Small keys are spent, so each small door needs its own.
        const std::size_t keysNeeded = kind == LockKind(false, "Small") ? lock.doors.size() : 1;
        for (std::size_t keys = lock.keys.size(); keys < keysNeeded; ++keys) {
            hasKey = placeKey(kind, 0, before, -1) && hasKey;
        }
        puzzle_.faults += hasKey ? (isNeeded || !isRequested ? 0 : 1) : Puzzle::unfinishable;
    }

    /// Places a door for each of `kinds`, spread along the way, and a key for those that have none.
    void placeLocks(std::vector<LockKind> kinds, const PinnedPieces& pinned, Random& random) {
        const auto keyStep = [&](const LockKind& kind) {
            const auto lock = pinned.locks.find(kind);
            return lock == pinned.locks.end() ? -1 : std::ranges::min(steps(lock->second.keys));
        };
        random.shuffle(kinds);
        std::ranges::stable_sort(kinds, {}, keyStep);
        std::vector<int> sites = path_.unavoidable;
        std::erase_if(sites, [&](int step) { return !isSite(path_.way[step]); });
        auto site = sites.begin();
        int previousDoor = 0;
        for (std::ptrdiff_t at = 0, count = std::ssize(kinds); at < count; ++at) {
            const int pinnedKey = keyStep(kinds[at]);
            const auto earliest =
                std::upper_bound(site, sites.end(), pinnedKey >= 0 ? pinnedKey : firstFreeBranchStep());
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
            if (sites.end() - site > count - at && tiles_.openSides(path_.way[*site]) > 2) {
                ++site;
            }
            if (pinnedKey < 0) {
                site = siteWithKeyOnAnotherStorey(site, sites.end());
                if (site == sites.end()) {
                    ++puzzle_.faults;
                    continue;
                }
                placeKey(kinds[at], previousDoor, *site, tiles_.storeyOf(path_.way[*site]));
            }
            previousDoor = *site++;
            put((kinds[at].first ? "Gate" : "Door") + kinds[at].second, path_.way[previousDoor], Piece::Door);
        }
    }

private:
    using Site = std::vector<int>::iterator;

    bool isSite(Index tile) const {
        return tiles_.isMaze() ? tiles_.isFree(tile)
                               : std::ranges::count(puzzle_.doorways, tile, &Doorway::gap) > 0;
    }

    /// In a maze of several storeys, skips ahead to the first door site whose key can be put on another
    /// storey.
    Site siteWithKeyOnAnotherStorey(Site site, Site end) const {
        if (tiles_.storeys() == 1) {
            return site;
        }
        std::vector<int> firstBranchSteps(tiles_.storeys(), lastStep());
        for (const CriticalPath::BranchEnd& branchEnd : path_.branchEnds) {
            int& first = firstBranchSteps[tiles_.storeyOf(branchEnd.tile)];
            first = tiles_.isFree(branchEnd.tile) ? std::min(first, branchEnd.step) : first;
        }
        return std::find_if(site, end, [&](int step) {
            const bool hasOwn = firstBranchSteps[tiles_.storeyOf(path_.way[step])] < step;
            return std::ranges::count_if(firstBranchSteps, [&](int first) { return first < step; }) >
                   (hasOwn ? 1 : 0);
        });
    }

    int lastStep() const { return static_cast<int>(path_.way.size()) - 1; }

    std::vector<int> steps(const Indexes& tiles) const {
        std::vector<int> found;
        for (const Index tile : tiles) {
            found.push_back(path_.branchStep[tile] < 0 ? lastStep() : path_.branchStep[tile]);
        }
        return found;
    }

    int firstFreeBranchStep() const {
        const auto branchEnd = std::ranges::find_if(
            path_.branchEnds, [&](const CriticalPath::BranchEnd& each) { return tiles_.isFree(each.tile); });
        return branchEnd == path_.branchEnds.end() ? lastStep() : branchEnd->step;
    }

    /// Puts a key at the end of the deepest branch before step `before`, preferably not on `storey` and not
    /// before step `from`. Returns false if no branch is free.
    bool placeKey(const LockKind& kind, int from, int before, int storey) {
        const CriticalPath::BranchEnd* best = nullptr;
        const auto merit = [&](const CriticalPath::BranchEnd& branchEnd) {
            return std::tuple(tiles_.storeyOf(branchEnd.tile) != storey, branchEnd.step >= from,
                              branchEnd.depth);
        };
        for (const CriticalPath::BranchEnd& branchEnd : path_.branchEnds) {
            if (branchEnd.step < before && tiles_.isFree(branchEnd.tile) &&
                (!best || merit(branchEnd) > merit(*best))) {
                best = &branchEnd;
            }
        }
        if (best) {
            put((kind.first ? "Switch" : "Key") + kind.second, best->tile, Piece::Item);
        }
        return best != nullptr;
    }

    void put(const QString& prefab, Index tile, Piece::Kind kind) {
        tiles_.set(tile, Tiles::Taken | (kind == Piece::Door ? Tiles::Chokepoint : 0));
        puzzle_.pieces.push_back({Name(prefab), tile, kind});
    }

    Tiles& tiles_;
    CriticalPath path_;
    Puzzle& puzzle_;
};

/// Switches take their colors from the end of the list, so that a few keys and a few switches never share a
/// color.
std::vector<LockKind> requestedLocks(const PuzzleSettings& settings) {
    std::vector<LockKind> requested;
    for (int at = 0; at < settings.locks(); ++at) {
        const bool isSwitch = at >= settings.keys;
        requested.emplace_back(isSwitch,
                               lockColors()[isSwitch ? lockColors().size() - 1 - (at - settings.keys) : at]);
    }
    return requested;
}

/// For each lock that still needs a door, lists the keys that the designer placed for it. Locks with the
/// farthest keys come last.
std::vector<Indexes> keysWithoutDoors(const std::vector<LockKind>& kinds, const PinnedPieces& pinned,
                                      const FloodFill& fromSpawn) {
    std::vector<Indexes> keys;
    for (const LockKind& kind : kinds) {
        if (const auto lock = pinned.locks.find(kind); lock == pinned.locks.end()) {
            keys.emplace_back();
        } else if (lock->second.doors.empty()) {
            keys.push_back(lock->second.keys);
        }
    }
    std::ranges::stable_sort(
        keys, {}, [&](const Indexes& own) { return own.empty() ? -1 : fromSpawn.distance[own[0]]; });
    return keys;
}

Puzzle puzzleFor(Tiles& tiles, const PuzzleSettings& settings, const PinnedPieces& pinned, int variation,
                 Random random) {
    Puzzle puzzle{.spawn = pinned.spawn ? *pinned.spawn : chooseSpawn(tiles, pinned, variation, random)};
    if (puzzle.spawn < 0) {
        puzzle.faults = Puzzle::unfinishable * 100;
        return puzzle;
    }
    if (!pinned.spawn) {
        puzzle.pieces.push_back({Name("Player"), puzzle.spawn, Piece::Spawn});
        tiles.set(puzzle.spawn, Tiles::Taken);
    }
    FloodFill fromSpawn(tiles, puzzle.spawn);
    const Index exit = pinned.exit
                           ? *pinned.exit
                           : farthestFree(tiles, fromSpawn, tiles.storeys() - 1, !pinned.locks.empty());
    if (exit < 0 || fromSpawn.distance[exit] < 0) {
        puzzle.faults = Puzzle::unfinishable * 50;
        return puzzle;
    }
    if (!pinned.exit) {
        puzzle.pieces.push_back({Name("Exit"), exit, Piece::Exit});
    }
    tiles.set(exit, Tiles::Taken | Tiles::Chokepoint);
    puzzle.exit = exit;

    std::vector<LockKind> requested = requestedLocks(settings);
    if (requested.empty() && pinned.locks.empty()) {
        return puzzle;
    }
    if (!tiles.isMaze()) {
        puzzle.doorways =
            makeDoorways(tiles, fromSpawn, exit, keysWithoutDoors(requested, pinned, fromSpawn));
    }
    // Doors that stand on the floor may lie off the way that was found.
    if (tiles.isSeenFromSide()) {
        fromSpawn = FloodFill(tiles, puzzle.spawn);
        if (fromSpawn.distance[exit] < 0) {
            puzzle.faults = Puzzle::unfinishable * 50;
            return puzzle;
        }
    }
    LockPlacer placer(tiles, CriticalPath(tiles, fromSpawn, exit), puzzle);
    for (const auto& [kind, lock] : pinned.locks) {
        if (!lock.doors.empty()) {
            placer.completePinnedDoor(kind, lock, std::erase(requested, kind) > 0);
        }
    }
    placer.placeLocks(std::move(requested), pinned, random);
    return puzzle;
}

/// Places the enemies and coins, and returns how many enemies there was no room for.
int populate(Tiles& tiles, Puzzle& puzzle, const PuzzleSettings& settings, const PinnedPieces& pinned) {
    const int enemies = std::max(settings.enemies - pinned.enemies, 0);
    if (puzzle.spawn < 0 || (enemies == 0 && settings.coins == 0)) {
        return enemies;
    }
    const auto put = [&](Name prefab, Index tile) {
        tiles.set(tile, Tiles::Taken);
        puzzle.pieces.push_back({prefab, tile});
    };
    // Random numbers are seeded by the tile, so a small change to the layout leaves the other pieces where
    // they were.
    const auto randomAt = [&](Index index, int purpose) {
        return Random(hashOf(settings.seed, purpose, tiles.tileOf(index).u, tiles.tileOf(index).v));
    };
    // Nothing behind the exit can be reached, and the designer's exit may stand in the middle of a passage.
    const bool hasPinnedExit = pinned.exit && puzzle.exit >= 0;
    if (hasPinnedExit) {
        tiles.clear(puzzle.exit, Tiles::Open);
    }
    const FloodFill flood(tiles, puzzle.spawn);
    if (hasPinnedExit) {
        tiles.set(puzzle.exit, Tiles::Open);
    }
    const int safeDistance = std::clamp(flood.distance[flood.order.back()] / 4, 4, 12);
    std::vector<std::pair<std::uint64_t, Index>> sites;
    for (const Index index : enemies > 0 ? flood.order : Indexes()) {
        if (flood.distance[index] >= safeDistance && tiles.isFree(index)) {
            sites.emplace_back(randomAt(index, 1).next(), index);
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
        if (flood.distance[index] > 0 && isDeadEnd(tiles, flood, index) && tiles.isFree(index) &&
            randomAt(index, 2).chance(settings.coins)) {
            put(coin, index);
        }
    });
    return enemies - placed;
}

} // namespace

bool PinnedPieces::note(Tiles& tiles, Index index, Role role, const QString& channel) {
    const bool isKey = role == Role::Key || role == Role::Switch;
    const bool isDoor = role == Role::Door || role == Role::Gate;
    if (role == Role::Spawn || role == Role::Exit) {
        auto& end = role == Role::Spawn ? spawn : exit;
        end = end.value_or(index);
    } else if (role == Role::Enemy) {
        ++enemies;
    } else if (!isKey && !isDoor) {
        return false;
    } else if (index >= 0) {
        Lock& lock = locks[{role == Role::Switch || role == Role::Gate, channel}];
        (isKey ? lock.keys : lock.doors).push_back(index);
        tiles.set(index, isDoor ? Tiles::Chokepoint : 0);
    }
    return true;
}

Plan placePuzzle(const Tiles& tiles, const PuzzleSettings& settings, const PinnedPieces& pinned,
                 const std::function<Random(int)>& randomFor, const std::function<void(Plan&)>& review) {
    const auto planFor = [&](int variation) {
        Plan plan{tiles, {}};
        plan.puzzle = puzzleFor(plan.tiles, settings, pinned, variation, randomFor(variation));
        if (review) {
            review(plan);
        }
        return plan;
    };
    Plan best = planFor(0);
    for (int variation = 1; !pinned.spawn && variation < spawnVariations && best.puzzle.faults > 0;
         ++variation) {
        if (Plan plan = planFor(variation); plan.puzzle.faults < best.puzzle.faults) {
            best = std::move(plan);
        }
    }
    return best;
}

Error noRoomForPuzzle(const QString& place, const PuzzleSettings& settings) {
    return {place + " has no room for " +
            (settings.locks() > 0
                 ? counted(settings.locks(), "lock") + ", each with its key or switch down a side branch"
                 : "a spawn and an exit")};
}

Result<QStringList> addEnemiesAndCoins(Plan& plan, const PuzzleSettings& settings, const PinnedPieces& pinned,
                                       const QString& place, bool hasPins) {
    const int unplaced = populate(plan.tiles, plan.puzzle, settings, pinned);
    if (unplaced == 0) {
        return QStringList();
    }
    if (!hasPins) {
        return fail(place + " has no room for " + counted(settings.enemies, "enemy", "enemies") +
                    " away from the spawn");
    }
    return QStringList{"There was no room for " + counted(unplaced, "enemy", "enemies") + '.'};
}

} // namespace levelweft
