#include "core/rules/world/blocked_exits.h"

#include "core/base/words.h"

#include <QFileInfo>

namespace levelweft {
namespace {

constexpr int mostBlockedExits = 20;
/// Trying a lock costs a search of its level.
constexpr std::size_t mostLocksTried = 16;

struct BlockedExit {
    int level = 0;
    const ExitLink* exit = nullptr;
};

/// Of the exits that were not taken in the levels that were reached, the one nearest to the end.
std::optional<BlockedExit> nextBlockedExit(const WorldSearch& search, const std::vector<int>& distances,
                                           int nearerThan) {
    const World& world = search.world();
    std::optional<BlockedExit> nearest;
    for (int level = 0; level < world.size(); ++level) {
        if (!search.findings(level).firstState || distances[level] >= nearerThan) {
            continue;
        }
        nearerThan = distances[level];
        const auto leadsNearer = [&](const ExitLink& exit) {
            const std::optional<int> next = world.find(exit.next);
            return exit.isLast() ? distances[level] == 0 : next && distances[*next] < distances[level];
        };
        nearest = {level, &*std::ranges::find_if(world[level].links.exits, leadsNearer)};
    }
    return nearest;
}

/// `arrival` with every lock open but those that open with `shut`.
Arrival withLocksOpen(Arrival arrival, const LevelLinks& links, std::optional<ObjectId> shut = {}) {
    for (const Channel& channel : links.channels) {
        if (channel.isSmall) {
            std::ranges::copy_if(channel.locks, std::back_inserter(arrival.used),
                                 [&](ObjectId id) { return id != shut; });
            std::ranges::copy(channel.keys, std::back_inserter(arrival.used));
        } else if (!shut || links.channelOf(*shut) != &channel) {
            arrival.open.push_back(nameOf(channel));
        }
    }
    std::ranges::sort(arrival.used);
    arrival.used.erase(std::ranges::unique(arrival.used).begin(), arrival.used.end());
    arrival.smallKeys = 0;
    return arrival;
}

/// A lock that keeps the player of `visit` from the exit. Empty when it is out of reach with all of them
/// open.
std::optional<ObjectId> lockBefore(LevelVisits& visits, const WorldLevel& level, const Visit& visit,
                                   ObjectId exit) {
    if (!*visit.found || !visits.visit(level, withLocksOpen(visit.arrival, level.links)).reaches(exit)) {
        return std::nullopt;
    }
    ObjectIds suspects = (*visit.found)->closedLocks;
    std::ranges::set_difference(level.links.smallDoors, visit.arrival.used, std::back_inserter(suspects));
    suspects.resize(std::min(suspects.size(), mostLocksTried));
    const auto needed = std::ranges::find_if(suspects, [&](ObjectId lock) {
        return !visits.visit(level, withLocksOpen(visit.arrival, level.links, lock)).reaches(exit);
    });
    return suspects.empty() ? std::nullopt
                            : std::optional(needed == suspects.end() ? suspects.front() : *needed);
}

/// Returns the reason that the lock's key is not available. If the key only lacks `carry=true`, adds a
/// problem with a fix to `notes`.
QString whereTheKeyIs(const WorldSearch& search, int locked, const Channel& lock, WorldProblems& notes) {
    const World& world = search.world();
    if (lock.isSmall) {
        return "too few small keys can be brought there";
    }
    // The key that was meant is in a level that the player gets to, and most likely has no lock there.
    const auto likelihood = [&](int level) {
        return std::pair(search.findings(level).firstState.has_value(),
                         !world[level].links.hasLocksOf(nameOf(lock)));
    };
    QStringList carriedIn;
    std::optional<std::pair<int, ObjectId>> staying;
    for (int level = 0; level < world.size(); ++level) {
        const LevelLinks& links = world[level].links;
        const auto same = std::ranges::find(links.channels, nameOf(lock), nameOf);
        if (level == locked || same == links.channels.end() || same->keys.empty()) {
            continue;
        }
        if (std::ranges::count(links.carriedKeys, nameOf(lock), &LevelLinks::CarriedKey::channel) > 0) {
            carriedIn += world[level].name();
        } else if (!staying || likelihood(level) > likelihood(staying->first)) {
            staying = {level, same->keys.front()};
        }
    }
    if (!carriedIn.isEmpty()) {
        return lock.keyName() + " in " + listed(carriedIn) + " cannot be brought there";
    }
    if (!lock.keys.empty()) {
        return lock.keyName() + " cannot be reached";
    }
    if (!staying) {
        return "no level has a " + lock.keyKind();
    }
    notes.push_back({staying->first,
                     {.code = "key-not-carried",
                      .message = QString("%1 stays in this level, but %2 in %3 needs it")
                                     .arg(lock.keyName(), lock.lockName(), world[locked].name()),
                      .objects = {staying->second},
                      .fix = fieldFix("Carry it to other levels", staying->second, "carry", "true")}});
    return lock.keyName() + " in " + world[staying->first].name() + " has no carry=true";
}

/// Adds an error whose message begins with `verdict`.
void explainBlockedExit(WorldSearch& search, const BlockedExit& blocked, const QString& verdict,
                        WorldProblems& problems) {
    const WorldLevel& level = search.world()[blocked.level];
    const QString start = verdict + ": in " + level.name() + ", ";
    Problem problem{Severity::Error, "world-no-route", {}, {blocked.exit->id}};
    bool canArrive = false;
    for (const auto& [entrance, states] : search.findings(blocked.level).entrances) {
        const Visit& visit = *search.states()[states.back()].visit;
        if (const std::optional<ObjectId> lock =
                lockBefore(search.visits(), level, visit, blocked.exit->id)) {
            const Channel& channel = *level.links.channelOf(*lock);
            const QString key = whereTheKeyIs(search, blocked.level, channel, problems);
            problems.push_back(
                {blocked.level,
                 {Severity::Error,
                  "world-locked",
                  start + exitPhrase(*blocked.exit) + " is behind " + channel.lockName() + " at " +
                      positionPhrase(level.level.objects[*lock].position) + ", and " + key,
                  {*lock, blocked.exit->id}}});
            return;
        }
        canArrive = canArrive || *visit.found;
        problem.message = start + (canArrive ? exitPhrase(*blocked.exit) + " cannot be reached"
                                             : "the entrance " + visit.found->error().cause);
    }
    problems.push_back({blocked.level, problem});
}

/// The first last exit of `level` that the search took, or null.
const ExitLink* takenLastExit(const WorldSearch& search, int level) {
    const std::vector<ExitLink>& exits = search.world()[level].links.exits;
    const auto taken = std::ranges::find_if(exits, [&](const ExitLink& exit) {
        return exit.isLast() && search.findings(level).takenExits.contains(exit.id);
    });
    return taken == exits.end() ? nullptr : &*taken;
}

} // namespace

QString exitPhrase(const ExitLink& exit) {
    return (exit.isLast() ? "the last exit" : "the exit to " + QFileInfo(exit.next).completeBaseName()) +
           " at " + positionPhrase(exit.object.position);
}

WorldProblems explainOtherEnds(WorldSearch& search) {
    const World& world = search.world();
    const std::vector<int> ends = world.ends();
    WorldProblems problems;
    int explained = 0;
    for (const int end : ends) {
        const std::optional<BlockedExit> blocked =
            search.isComplete() && explained < mostBlockedExits && !takenLastExit(search, end)
                ? nextBlockedExit(search, world.distancesTo({end}), World::noWay)
                : std::nullopt;
        if (blocked) {
            explainBlockedExit(search, *blocked,
                               "the world's end in " + world[end].name() + " cannot be reached", problems);
            problems.back().problem.severity = Severity::Warning;
            problems.back().problem.code = "end-unreached";
            ++explained;
        }
    }
    // An end in the first level, or one that hides a blocked way, is more likely a slip than a second ending.
    for (const int end : ends) {
        const ExitLink* exit = takenLastExit(search, end);
        if (exit && ends.size() > 1 && (explained > 0 || end == world.start()) && !world.after(end).empty()) {
            problems.push_back(
                {end,
                 {Severity::Warning,
                  "world-ends-early",
                  QString("in %1, %2 has no next=, so it ends the world; link it if it should lead on")
                      .arg(world[end].name(), objectPhrase(exit->object)),
                  {exit->id}}});
        }
    }
    return problems;
}

WorldProblems explainFailure(WorldSearch& search) {
    const World& world = search.world();
    const std::vector<int> distances = world.distancesToEnd();
    WorldProblems problems;
    if (distances[world.start()] == World::noWay) {
        const WorldLevel& last =
            world[static_cast<int>(std::ranges::min_element(distances) - distances.begin())];
        return {
            {world.start(),
             {Severity::Error, "world-no-route",
              QString("the world cannot be finished: no chain of exits leads from its start, %1, to the last "
                      "exit in %2")
                  .arg(world[world.start()].name(), last.name())}}};
    }
    int nearest = World::noWay;
    for (int count = 0; count < mostBlockedExits && !search.winningState() && search.isComplete(); ++count) {
        const std::optional<BlockedExit> blocked = nextBlockedExit(search, distances, nearest);
        if (!blocked) {
            break;
        }
        explainBlockedExit(search, *blocked, "the world cannot be finished", problems);
        nearest = distances[blocked->level];
        if (!blocked->exit->isLast()) {
            search.bypassExit(blocked->level, *blocked->exit);
            search.run();
        }
    }
    return problems;
}

} // namespace levelweft
