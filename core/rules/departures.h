#pragma once

#include "core/base/progress.h"
#include "core/rules/proof/route.h"

namespace levelweft {

class Zones;

/// One way of leaving a level.
struct Departure {
    ObjectId exit = 0;
    /// `Arrival::used`, plus every key and switch taken and every small door opened on this visit. Ascending.
    ObjectIds used;
    /// The number of small keys that the player leaves with.
    int smallKeys = 0;

    bool operator==(const Departure&) const = default;
};

struct Departures {
    /// False when the search ran out of budget, so the list may be missing departures.
    bool isComplete = false;
    /// For each exit and each set of small doors that is worth opening, the departures that collect the most
    /// keys.
    std::vector<Departure> list;
    /// The doors and gates that were run into, and that nothing opened. Ascending.
    ObjectIds closedLocks;
};

/// Tells where and with what a player can leave a level, for any number of arrivals. Use it on one thread.
class DepartureFinder {
public:
    /// `path` is the level's file, beside which its terrain lies.
    DepartureFinder(const Level& level, const Palette& palette, const QString& path, Progress progress = {});
    ~DepartureFinder();

    const RoleIndex& roles() const { return field_->roles(); }
    /// Fails when the arrival is no place to stand.
    Result<Departures> from(const Arrival& arrival);
    /// The route from `arrival` to one of the departures that `from` returned for it.
    std::optional<Route> route(const Arrival& arrival, const Departure& departure);

private:
    struct Search;

    /// Searches with the usual moves and, if they miss an exit or a key, with precise ones too.
    Result<std::unique_ptr<Search>> searchFrom(const Arrival& arrival);

    std::unique_ptr<Playfield> field_;
    Progress progress_;
    std::unique_ptr<MoveGraph> graph_;
    /// The zones of the graph's usual moves, which all arrivals share.
    std::shared_ptr<Zones> zones_;
};

} // namespace levelweft
