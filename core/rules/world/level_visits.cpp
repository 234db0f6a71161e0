#include "core/rules/world/level_visits.h"

#include <map>
#include <mutex>

namespace levelweft {
namespace {

constexpr std::size_t mostFindersKept = 8;
constexpr std::size_t mostVisitsKept = 4096;

struct KnownVisits {
    using Key = std::tuple<std::optional<ObjectId>, std::vector<ChannelName>, int, ObjectIds>;

    std::mutex mutex;
    std::map<Key, std::shared_ptr<const Result<Departures>>> found;
};

} // namespace

const std::vector<Departure>& Visit::departures() const {
    static const std::vector<Departure> none;
    return *found ? (*found)->list : none;
}

bool Visit::reaches(ObjectId exit) const {
    return std::ranges::count(departures(), exit, &Departure::exit) > 0;
}

Visit LevelVisits::visit(const WorldLevel& level, Arrival arrival) {
    std::erase_if(arrival.open, [&](const ChannelName& name) { return !level.links.hasLocksOf(name); });
    const int spare = std::max(arrival.smallKeys - static_cast<int>(level.links.smallDoors.size()), 0);
    arrival.smallKeys -= spare;

    auto& known = level.findings.part<KnownVisits>();
    const KnownVisits::Key key(arrival.at, arrival.open, arrival.smallKeys, arrival.used);
    if (const std::scoped_lock lock(known.mutex); known.found.contains(key)) {
        return {arrival, spare, known.found[key]};
    }
    const auto found = std::make_shared<const Result<Departures>>(finderOf(level).from(arrival));
    if (const std::scoped_lock lock(known.mutex);
        !progress_.cancelled() && known.found.size() < mostVisitsKept) {
        known.found[key] = found;
    }
    return {arrival, spare, found};
}

std::optional<Route> LevelVisits::route(const WorldLevel& level, const Visit& visit,
                                        const Departure& departure) {
    return finderOf(level).route(visit.arrival, departure);
}

DepartureFinder& LevelVisits::finderOf(const WorldLevel& level) {
    const auto kept = std::ranges::find(finders_, &level, [](const auto& entry) { return entry.first; });
    if (kept == finders_.end()) {
        finders_.emplace_front(
            &level, std::make_unique<DepartureFinder>(level.level, level.palette, level.path, progress_));
        finders_.resize(std::min(finders_.size(), mostFindersKept));
    } else {
        finders_.splice(finders_.begin(), finders_, kept);
    }
    return *finders_.front().second;
}

} // namespace levelweft
