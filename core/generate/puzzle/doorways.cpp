#include "core/generate/puzzle/doorways.h"

#include <span>
#include <unordered_set>

namespace levelweft {
namespace {

/// For each step of the way, its "crossing": the tiles at that distance from the spawn from which the exit is
/// reached without coming nearer again. Every way to the exit passes one of them.
class Crossings {
public:
    Crossings(const Tiles& tiles, const FloodFill& fromSpawn, Tiles::Index exit)
        : lastPassed_(tiles.size(), -1), tiles_{exit}, ends_(fromSpawn.distance[exit] + 2) {
        const int last = lastPassed_[exit] = fromSpawn.distance[exit];
        ends_[last] = 1;
        Tiles::Indexes pending;
        for (int step = last - 1; step > 0; --step) {
            const auto ahead = at(step + 1);
            for (pending.assign(ahead.begin(), ahead.end()); !pending.empty();) {
                const Tiles::Index index = pending.back();
                pending.pop_back();
                for (const Tiles::Index side : tiles.around(index)) {
                    if (tiles.isOpen(side) && lastPassed_[side] < 0) {
                        lastPassed_[side] = step;
                        (fromSpawn.distance[side] <= step ? tiles_ : pending).push_back(side);
                    }
                }
            }
            ends_[step] = tiles_.size();
        }
    }

    std::span<const Tiles::Index> at(int step) const {
        return std::span(tiles_).subspan(ends_[step + 1], ends_[step] - ends_[step + 1]);
    }
    /// The last step whose crossing holds the tile or lies before it; -1 if none does.
    int lastPassed(Tiles::Index index) const { return lastPassed_[index]; }

private:
    std::vector<std::int32_t> lastPassed_;
    /// From the exit back.
    Tiles::Indexes tiles_;
    std::vector<std::size_t> ends_;
};

class DoorwayMaker {
public:
    DoorwayMaker(Tiles& tiles, const FloodFill& fromSpawn, Tiles::Index exit)
        : tiles_(tiles), distance_(fromSpawn.distance), way_(fromSpawn.wayTo(tiles, exit)),
          crossings_(tiles, fromSpawn, exit) {}

    std::vector<Doorway> run(const std::vector<Tiles::Indexes>& keys) {
        std::vector<Doorway> doorways;
        const int count = static_cast<int>(keys.size());
        int first = 2;
        for (int at = 0; at < count; ++at) {
            for (const Tiles::Index key : keys[at]) {
                first = std::max(first, crossings_.lastPassed(key) + 2);
            }
            const int last = lastStep() - 2 * (count - at);
            const int span = std::max(lastStep() / (count + 1), 1);
            std::vector<std::pair<std::int64_t, int>> steps;
            for (int step = first; step <= last; ++step) {
                // The cost grows with the width of the crossing, and with the square of the distance from the
                // door's evenly spaced position.
                const std::int64_t away = std::abs(step - (at + 1) * span) * std::int64_t{8} / span;
                const auto width = static_cast<int>(crossings_.at(step).size());
                const bool isJunction = width == 1 && tiles_.openSides(way_[step]) > 2;
                steps.emplace_back(
                    width * 4 + (isJunction ? 6 : 0) + (headingAt(step) ? 0 : 6) + away * away / 2, step);
            }
            std::ranges::sort(steps);
            for (const auto& [cost, step] : steps) {
                if (std::optional<Doorway> doorway = doorwayAt(step)) {
                    close(doorways.emplace_back(std::move(*doorway)));
                    first = step + 2;
                    break;
                }
            }
        }
        return doorways;
    }

private:
    int lastStep() const { return static_cast<int>(way_.size()) - 1; }

    /// Where the way runs straight through a step, its heading.
    std::optional<int> headingAt(int step) const {
        const auto sides = tiles_.around(way_[step]);
        const auto heading = static_cast<int>(std::ranges::find(sides, way_[step + 1]) - sides.begin());
        return sides[(heading + 2) % 4] == way_[step - 1] ? std::optional(heading) : std::nullopt;
    }

    /// Makes a doorway with a straight wall if that blocks every way, and otherwise by closing the whole
    /// crossing, which slants.
    std::optional<Doorway> doorwayAt(int step) const {
        const std::optional<int> heading = headingAt(step);
        // From the side, a door stands upright.
        if (tiles_.isSeenFromSide() && heading.value_or(0) % 2 == 0) {
            return std::nullopt;
        }
        const auto crossing = crossings_.at(step);
        Doorway doorway{way_[step], {crossing.begin(), crossing.end()}};
        if (heading) {
            if (Tiles::Indexes line = lineAcross(doorway.gap, *heading);
                line.size() <= crossing.size() + (tiles_.allowsDoorJambs() ? 2 : 0) && barsEveryWay(line)) {
                doorway = {tiles_.isSeenFromSide() ? lowestGap(doorway.gap) : doorway.gap, std::move(line)};
            } else if (tiles_.allowsDoorJambs() || tiles_.isSeenFromSide()) {
                const auto sides = tiles_.around(doorway.gap);
                doorway.plugs.insert(doorway.plugs.end(),
                                     {sides[(*heading + 1) % 4], sides[(*heading + 3) % 4]});
            }
        }
        std::erase_if(doorway.plugs,
                      [&](Tiles::Index plug) { return plug == doorway.gap || !tiles_.isOpen(plug); });
        constexpr unsigned fixed = Tiles::Pinned | Tiles::InRoom | Tiles::Chokepoint;
        const bool isOverPit =
            tiles_.isSeenFromSide() && tiles_.has(tiles_.beside(doorway.gap)[2], Tiles::Outside);
        const bool fits =
            !tiles_.has(doorway.gap, fixed | Tiles::Taken) && !isOverPit &&
            std::ranges::none_of(doorway.plugs, [&](Tiles::Index plug) { return tiles_.has(plug, fixed); });
        return fits ? std::optional(doorway) : std::nullopt;
    }

    Tiles::Indexes lineAcross(Tiles::Index middle, int heading) const {
        Tiles::Indexes line{middle};
        for (const int side : {(heading + 1) % 4, (heading + 3) % 4}) {
            for (Tiles::Index index = tiles_.around(middle)[side]; tiles_.isOpen(index);
                 index = tiles_.around(index)[side]) {
                line.push_back(index);
            }
        }
        return line;
    }

    /// Whether nothing gets from the crossing before `line` to the one after it. Where finding out would be a
    /// long search, the answer is no.
    bool barsEveryWay(const Tiles::Indexes& line) const {
        constexpr std::size_t longestSearch = 2000;
        const auto [nearest, farthest] =
            std::ranges::minmax(line, {}, [&](Tiles::Index index) { return distance_[index]; });
        const int before = distance_[nearest] - 1;
        const int after = distance_[farthest] + 1;
        if (before < 1 || after > lastStep()) {
            return false;
        }
        std::unordered_set<Tiles::Index> seen(line.begin(), line.end());
        Tiles::Indexes found(crossings_.at(before).begin(), crossings_.at(before).end());
        for (std::size_t next = 0; next < found.size(); ++next) {
            if (crossings_.lastPassed(found[next]) >= after || next > longestSearch) {
                return false;
            }
            for (const Tiles::Index side : tiles_.around(found[next])) {
                if (tiles_.isOpen(side) && distance_[side] > before && seen.insert(side).second) {
                    found.push_back(side);
                }
            }
        }
        return true;
    }

    /// Moves a gap down as far as the tiles on both sides of it stay open.
    Tiles::Index lowestGap(Tiles::Index gap) const {
        for (Tiles::Index lower = tiles_.around(gap)[2];
             tiles_.isOpen(lower) && tiles_.isOpen(tiles_.around(lower)[1]) &&
             tiles_.isOpen(tiles_.around(lower)[3]);
             lower = tiles_.around(gap)[2]) {
            gap = lower;
        }
        return gap;
    }

    void close(const Doorway& doorway) {
        tiles_.set(doorway.gap, Tiles::Chokepoint);
        for (const Tiles::Index plug : doorway.plugs) {
            tiles_.clear(plug, Tiles::Open);
        }
    }

    Tiles& tiles_;
    const std::vector<std::int32_t>& distance_;
    Tiles::Indexes way_;
    Crossings crossings_;
};

} // namespace

std::vector<Doorway> makeDoorways(Tiles& tiles, const FloodFill& fromSpawn, Tiles::Index exit,
                                  const std::vector<Tiles::Indexes>& keys) {
    return DoorwayMaker(tiles, fromSpawn, exit).run(keys);
}

void reopenShutParts(Tiles& tiles, const std::vector<Doorway>& doorways, Tiles::Index spawn) {
    FloodFill flood(tiles, spawn);
    const auto isReached = [&](Tiles::Index index) { return flood.distance[index] >= 0; };
    const auto isShutIn = [&](Tiles::Index index) { return tiles.isOpen(index) && !isReached(index); };
    struct Plug {
        Tiles::Index tile;
        Tiles::Index gap;
    };
    std::vector<Plug> plugs;
    for (const Doorway& doorway : doorways) {
        for (const Tiles::Index tile : doorway.plugs) {
            plugs.push_back({tile, doorway.gap});
        }
    }
    // A plug with at most one reached neighbor besides its own door cannot connect the two sides of a door.
    const auto letsIn = [&](const Plug& plug) {
        const auto sides = tiles.around(plug.tile);
        return std::ranges::any_of(sides, isReached) && std::ranges::any_of(sides, isShutIn) &&
               std::ranges::count_if(
                   sides, [&](Tiles::Index side) { return side != plug.gap && isReached(side); }) <= 1;
    };
    for (auto plug = plugs.begin(); (plug = std::ranges::find_if(plugs, letsIn)) != plugs.end();) {
        tiles.set(plug->tile, Tiles::Open);
        for (Tiles::Indexes pending{plug->tile}; !pending.empty();) {
            const Tiles::Index index = pending.back();
            pending.pop_back();
            if (isShutIn(index)) {
                flood.distance[index] = 0;
                std::ranges::copy(tiles.around(index), std::back_inserter(pending));
            }
        }
    }
    closeUnreached(tiles, flood);
}

} // namespace levelweft
