#include "core/rules/world/small_door_survey.h"

#include "core/base/words.h"

namespace levelweft {
namespace {

using WorldItem = Belongings::Item;

/// Each door costs a pass over the world, so only this many are surveyed.
constexpr std::size_t mostSurveyedDoors = 200;
/// A debt that no level's keys make up, which keeps a small door shut.
constexpr int debtOfKeys = -1'000'000;

/// The most that a player could reach if every small door but one were open, and every step could be undone.
class OpenWorldReach {
public:
    OpenWorldReach(const World& world, LevelVisits& visits, std::optional<WorldItem> shut)
        : world_(world), visits_(visits), shut_(shut) {
        enter(world.start(), std::nullopt);
        for (std::size_t known = 0; known < entrances.size() + keys.size() && isComplete;) {
            known = entrances.size() + keys.size();
            for (std::size_t at = 0; at < entrances.size(); ++at) {
                visit(entrances[at].first, entrances[at].second);
            }
        }
    }

    bool isComplete = true;
    bool finishes = false;
    std::vector<std::pair<int, std::optional<ObjectId>>> entrances;
    /// The keys and switches that can be taken.
    std::set<WorldItem> keys;

private:
    void enter(int level, std::optional<ObjectId> entrance) {
        if (entered_.emplace(level, entrance).second) {
            entrances.emplace_back(level, entrance);
        }
    }

    Arrival arrivalIn(int level, std::optional<ObjectId> entrance) const {
        Arrival arrival{entrance, {carried_.begin(), carried_.end()}, debtOfKeys};
        std::ranges::copy_if(world_[level].links.smallDoors, std::back_inserter(arrival.used),
                             [&](ObjectId door) { return WorldItem(level, door) != shut_; });
        for (auto key = keys.lower_bound({level, 0}); key != keys.end() && key->first == level; ++key) {
            arrival.used.push_back(key->second);
        }
        std::ranges::sort(arrival.used);
        return arrival;
    }

    void visit(int level, std::optional<ObjectId> entrance) {
        const LevelLinks& links = world_[level].links;
        const Visit made = visits_.visit(world_[level], arrivalIn(level, entrance));
        isComplete = isComplete && !world_[level].problem && (!*made.found || (*made.found)->isComplete);
        for (const Departure& way : made.departures()) {
            const ExitLink& exit = *std::ranges::find(links.exits, way.exit, &ExitLink::id);
            finishes = finishes || exit.isLast();
            if (const std::optional<int> next = world_.find(exit.next)) {
                enter(*next, world_[*next].links.entrance(exit.entry));
            }
            for (const ObjectId id : way.used) {
                if (!std::ranges::binary_search(links.smallDoors, id)) {
                    keys.emplace(level, id);
                }
            }
        }
        for (const LevelLinks::CarriedKey& key : links.carriedKeys) {
            if (!key.isSmall && keys.contains({level, key.id})) {
                carried_.insert(key.channel);
            }
        }
    }

    const World& world_;
    LevelVisits& visits_;
    std::optional<WorldItem> shut_;
    std::set<std::pair<int, std::optional<ObjectId>>> entered_;
    std::set<ChannelName> carried_;
};

WorldProblem blockedWithAllOpen(const World& world, const OpenWorldReach& reach) {
    const std::vector<int> distances = world.distancesToEnd();
    const int level = std::ranges::min(reach.entrances, {}, [&](const auto& entrance) {
                          return distances[entrance.first];
                      }).first;
    Problem problem{Severity::Error, "world-no-route",
                    "the world cannot be finished: in " + world[level].name() +
                        ", the way on cannot be reached even with every small door open"};
    for (const ExitLink& exit : world[level].links.exits) {
        const std::optional<int> next = world.find(exit.next);
        if (exit.isLast() || (next && distances[*next] < distances[level])) {
            problem.objects.push_back(exit.id);
        }
    }
    return {level, problem};
}

/// Those of `keys` that are small, and that there is a door to spend on.
std::set<WorldItem> smallKeysAmong(const World& world, std::set<WorldItem> keys) {
    std::erase_if(keys, [&](const WorldItem& key) {
        const LevelLinks& links = world[key.first].links;
        const Channel* channel = links.channelOf(key.second);
        return !channel || !channel->isSmall ||
               (links.smallDoors.empty() && std::ranges::binary_search(links.ownSmallKeys, key.second));
    });
    return keys;
}

std::vector<WorldItem> smallDoorsOf(const World& world) {
    std::vector<WorldItem> doors;
    for (const int level : world.playOrder()) {
        for (const ObjectId door : world[level].links.smallDoors) {
            doors.emplace_back(level, door);
        }
    }
    doors.resize(std::min(doors.size(), mostSurveyedDoors));
    return doors;
}

} // namespace

SmallDoorSurvey surveySmallDoors(const World& world, const Progress& progress) {
    LevelVisits visits(progress);
    const OpenWorldReach all(world, visits, std::nullopt);
    if (!all.isComplete) {
        return {};
    }
    if (!all.finishes) {
        return {blockedWithAllOpen(world, all)};
    }
    SmallDoorSurvey survey;
    std::set<WorldItem> unguarded = smallKeysAmong(world, all.keys);
    auto spare = std::ssize(unguarded);
    std::vector<WorldItem> needed;
    for (const WorldItem& door : smallDoorsOf(world)) {
        const OpenWorldReach without(world, visits, door);
        if (!without.isComplete || progress.cancelled()) {
            return {};
        }
        if (!without.finishes) {
            needed.push_back(door);
        } else if (without.keys == all.keys) {
            survey.idleDoors.insert(door);
        } else if (std::erase_if(unguarded,
                                 [&](const WorldItem& key) { return !without.keys.contains(key); }) > 0) {
            // Fetching any of the keys behind this door costs one.
            --spare;
        }
    }
    if (spare < std::ssize(needed)) {
        survey.refutation = {
            needed.back().first,
            {Severity::Error,
             "world-locked",
             QString("the world cannot be finished: the way to its end passes %1, and at most %2 can be "
                     "brought to them")
                 .arg(counted(std::ssize(needed), "small door"), counted(spare, "small key")),
             {needed.back().second}}};
    }
    return survey;
}

} // namespace levelweft
