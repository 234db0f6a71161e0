#pragma once

#include "core/model/level.h"

#include <map>
#include <set>

namespace levelweft {

/// A solver for levels with storeys and stretched objects, on cells of size 1. It goes by prefab names, and
/// shares no code with the checker or the generators. A step is at most one cell up or down, and a player
/// needs 1.5 of headroom.
class WalkingOracle {
public:
    /// A cell, and a height in hundredths.
    using Place = std::pair<Cell, int>;

    explicit WalkingOracle(const Level& level);

    /// Where the player can get to if the key or switch called `without` were not there. With `stopsAtExit`,
    /// nobody walks on from it.
    std::set<Place> reach(const QString& without = {}, bool stopsAtExit = true) const;
    bool isFinishable(const QString& without = {}) const;
    /// Describes what is wrong with the puzzle, or is empty. The level must be finishable, and must have
    /// exactly `locks` keys and switches, all of them needed.
    QString faultsOfPuzzle(int locks) const;

    const std::set<Place>& places() const { return places_; }
    std::vector<Place> neighbors(const Place& place) const;
    std::vector<Place> placesOf(const QString& prefix) const;

private:
    bool isWalledOff(const Place& from, const Place& to) const;

    std::set<Place> places_;
    std::multimap<Place, QString> pieces_;
    /// The bottom and top of each thin wall, keyed by the sum of the two cells that it separates.
    std::multimap<Cell, std::pair<int, int>> thinWalls_;
};

} // namespace levelweft
