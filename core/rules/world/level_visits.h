#pragma once

#include "core/rules/departures.h"
#include "core/rules/world/world.h"

#include <list>

namespace levelweft {

/// The ways out of a level for one arrival.
struct Visit {
    /// The arrival without the keys that make no difference in this level, so that more arrivals share one
    /// search.
    Arrival arrival;
    /// The small keys that were left out of `arrival`, and are still in hand at each departure.
    int spareSmallKeys = 0;
    /// The result of the search, which is an error if the player cannot stand at the entrance. Never null.
    std::shared_ptr<const Result<Departures>> found;

    /// Empty when there is nowhere to arrive.
    const std::vector<Departure>& departures() const;
    bool reaches(ObjectId exit) const;
};

/// Searches the levels of a world, and caches the result for each arrival in the `WorldLevel`. Use one per
/// thread.
class LevelVisits {
public:
    explicit LevelVisits(Progress progress) : progress_(std::move(progress)) {}

    Visit visit(const WorldLevel& level, Arrival arrival);
    std::optional<Route> route(const WorldLevel& level, const Visit& visit, const Departure& departure);

private:
    DepartureFinder& finderOf(const WorldLevel& level);

    Progress progress_;
    /// The finders of the most recently searched levels, the latest first.
    std::list<std::pair<const WorldLevel*, std::unique_ptr<DepartureFinder>>> finders_;
};

} // namespace levelweft
