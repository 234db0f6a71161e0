#pragma once

#include "core/base/progress.h"
#include "core/rules/proof/route.h"

namespace levelweft {

/// One way of leaving a level.
struct Departure {
    ObjectId exit = 0;
    /// The arrival's, with every key and switch that was taken and every small door that was opened.
    /// Ascending.
    ObjectIds used;
    /// All the small keys in hand.
    int smallKeys = 0;

    bool operator==(const Departure&) const = default;
};

struct Departures {
    /// False when the search met its bound, so that there may be more.
    bool isComplete = false;
    /// For each exit and each set of small doors that is worth opening, those that take the most.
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
    /// The way to one of the departures of `arrival`.
    std::optional<Route> route(const Arrival& arrival, const Departure& departure);

private:
    struct Search;

    /// The search that leads to the most exits.
    Result<std::unique_ptr<Search>> searchFrom(const Arrival& arrival);

    std::unique_ptr<Playfield> field_;
    Progress progress_;
    /// A graph and its zones. The second, finer one is made only if an exit is missed without it.
    struct Chart;
    std::array<std::unique_ptr<Chart>, 2> charts_;
};

} // namespace levelweft
