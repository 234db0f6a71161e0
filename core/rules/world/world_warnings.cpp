#include "core/rules/world/world_warnings.h"

namespace levelweft {
namespace {

void addUnreachedLevels(const WorldSearch& search, WorldProblems& problems) {
    const World& world = search.world();
    for (int level = 0; level < world.size() && search.isComplete(); ++level) {
        if (!search.findings(level).firstState) {
            const QString advice = world.before(level).empty() ? "; link it, or start the world here" : "";
            problems.push_back({level,
                                {Severity::Warning, "level-unreached",
                                 "no player gets to this level from the world's start, " +
                                     world[world.start()].name() + advice}});
        }
    }
}

/// Reports entrances from which no exit can be reached. The level's own check misses these, since it starts
/// at the spawn with every key that could be brought.
void addEntrancesWithNoWayOut(const WorldSearch& search, WorldProblems& problems) {
    const World& world = search.world();
    for (int level = 0; level < world.size() && search.isComplete(); ++level) {
        const LevelLinks& links = world[level].links;
        for (const auto& [entrance, states] : search.findings(level).entrances) {
            const std::optional<ObjectId> start = entrance ? entrance : links.spawn;
            const bool isStuck = std::ranges::all_of(states, [&](std::size_t state) {
                return search.states()[state].visit->departures().empty();
            });
            if (isStuck && start && !links.exits.empty()) {
                problems.push_back(
                    {level,
                     {Severity::Error,
                      "no-way-out",
                      "a player who comes in at " + objectPhrase(world[level].level.objects[*start]) +
                          " can reach no exit",
                      {*start}}});
            }
        }
    }
}

/// Reports a level's own key that is not needed, since the player brings one like it from another level.
void addKeysAlreadyHeld(const WorldSearch& search, WorldProblems& problems) {
    const World& world = search.world();
    for (int level = 0; level < world.size(); ++level) {
        const std::optional<std::size_t> first = search.findings(level).firstState;
        const LevelLinks& links = world[level].links;
        for (const Channel& channel : links.channels) {
            const bool isOwnPuzzle =
                !channel.isSmall && !channel.keys.empty() && !channel.locks.empty() &&
                std::ranges::count(links.carriedKeys, nameOf(channel), &LevelLinks::CarriedKey::channel) == 0;
            if (first && isOwnPuzzle &&
                std::ranges::count(search.states()[*first].belongings->carried(), nameOf(channel)) > 0) {
                problems.push_back(
                    {level,
                     {.code = "key-not-needed",
                      .message = QString("%1 is not needed here, since a player can bring one that opens %2 "
                                         "from another level")
                                     .arg(channel.keyName(), channel.lockName()),
                      .objects = {channel.keys.front()}}});
            }
        }
    }
}

void addPointsOfNoReturn(const WorldSearch& search, WorldProblems& problems) {
    const std::vector<bool> isWinnable = search.winnableStates();
    std::set<std::pair<std::size_t, ObjectId>> winnableExits;
    for (std::size_t number = 0; number < isWinnable.size(); ++number) {
        if (const WorldSearch::State& state = search.states()[number]; isWinnable[number] && state.parent) {
            winnableExits.emplace(*state.parent,
                                  search.states()[*state.parent].visit->departures()[state.departure].exit);
        }
    }
    std::set<Belongings::Item> blamed;
    for (std::size_t number = 0; number < isWinnable.size(); ++number) {
        const WorldSearch::State& after = search.states()[number];
        if (isWinnable[number] || !after.parent || !isWinnable[*after.parent]) {
            continue;
        }
        const WorldSearch::State& before = search.states()[*after.parent];
        const LevelLinks& links = search.world()[before.level].links;
        const Departure& way = before.visit->departures()[after.departure];
        const auto isDoorOpenedNow = [&](ObjectId id) {
            return std::ranges::binary_search(links.smallDoors, id) &&
                   !std::ranges::binary_search(before.visit->arrival.used, id);
        };
        // A door is to blame only if the same exit can also be taken in a way that leaves the world winnable.
        const bool exitCanWin = winnableExits.contains({*after.parent, way.exit});
        const auto door = std::ranges::find_if(way.used, isDoorOpenedNow);
        const bool blamesDoor = door != way.used.end() && exitCanWin;
        if ((exitCanWin && !blamesDoor) ||
            !blamed.emplace(before.level, blamesDoor ? *door : way.exit).second) {
            continue;
        }
        const ExitLink& exit = *std::ranges::find(links.exits, way.exit, &ExitLink::id);
        problems.push_back(
            {before.level, blamesDoor
                               ? Problem{Severity::Error,
                                         "strands-player",
                                         "spending a small key on " +
                                             objectPhrase(search.world()[before.level].level.objects[*door]) +
                                             " can leave no way to finish the world",
                                         {*door}}
                               : Problem{Severity::Warning,
                                         "no-way-back",
                                         "a player who takes " + exitPhrase(exit) +
                                             " can be left with no way to finish the world",
                                         {exit.id}}});
    }
}

} // namespace

WorldProblems missingEntries(const World& world) {
    WorldProblems problems;
    for (int level = 0; level < world.size(); ++level) {
        for (const ExitLink& exit : world[level].links.exits) {
            const std::optional<int> next = world.find(exit.next);
            if (next && !exit.entry.isEmpty() && !world[*next].problem &&
                !world[*next].links.entrance(exit.entry)) {
                problems.push_back(
                    {level,
                     {.code = "entry-missing",
                      .message = QString("%1 has no object with id=%2, so this exit leads to its spawn")
                                     .arg(world[*next].name(), exit.entry),
                      .objects = {exit.id},
                      .fix = fieldFix("Arrive at the spawn", exit.id, "entry", std::nullopt)}});
            }
        }
    }
    return problems;
}

WorldProblems trapsIn(const WorldSearch& search) {
    WorldProblems problems;
    addUnreachedLevels(search, problems);
    addEntrancesWithNoWayOut(search, problems);
    addKeysAlreadyHeld(search, problems);
    if (!search.avoidsDoors()) {
        addPointsOfNoReturn(search, problems);
    }
    return problems;
}

} // namespace levelweft
