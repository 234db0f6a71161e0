#include "core/rules/world/world_proof.h"

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/rules/world/small_door_survey.h"
#include "core/rules/world/world_warnings.h"

namespace levelweft {
namespace {

/// The entrances that exits lead to, by level.
std::vector<std::set<std::optional<ObjectId>>> linkedEntrances(const World& world) {
    std::vector<std::set<std::optional<ObjectId>>> entrances(world.levels().size());
    entrances[world.start()].emplace();
    for (const auto& level : world.levels()) {
        for (const ExitLink& exit : level->links.exits) {
            if (const std::optional<int> next = world.find(exit.next)) {
                entrances[*next].insert(world[*next].links.entrance(exit.entry));
            }
        }
    }
    return entrances;
}

/// Fills the levels' caches in parallel, by searching from every entrance with no keys. That answers most of
/// what the world search, which runs on one thread, will ask.
void visitEmptyHanded(const World& world, const Progress& progress) {
    const auto entrances = linkedEntrances(world);
    parallelFor(entrances.size(), [&](std::size_t level) {
        LevelVisits visits(progress);
        for (const std::optional<ObjectId> entrance : entrances[level]) {
            visits.visit(*world.levels()[level], {.at = entrance});
        }
    });
}

/// For each level, the keys to its locks that can be carried in from other levels.
std::vector<Arrival> borrowedKeys(const World& world) {
    std::map<ChannelName, std::vector<int>> lenders;
    for (int level = 0; level < world.size(); ++level) {
        for (const LevelLinks::CarriedKey& key : world[level].links.carriedKeys) {
            lenders[key.channel].push_back(level);
        }
    }
    std::vector<Arrival> arrivals(world.levels().size());
    for (int level = 0; level < world.size(); ++level) {
        for (const Channel& channel : world[level].links.channels) {
            const std::vector<int>& levels = lenders[nameOf(channel)];
            const auto keys =
                std::min(std::ssize(levels) - std::ranges::count(levels, level), std::ssize(channel.locks));
            if (channel.isSmall) {
                arrivals[level].smallKeys = static_cast<int>(keys);
            } else if (keys > 0) {
                arrivals[level].open.push_back(nameOf(channel));
            }
        }
    }
    return arrivals;
}

std::optional<ObjectId> forwardExitOf(const World& world, int level, const std::vector<int>& distances,
                                      bool startsInDoorway) {
    const auto distanceOf = [&](const ExitLink& exit) {
        const std::optional<int> next = world.find(exit.next);
        return exit.isLast() ? -1 : (next ? distances[*next] : World::noWay);
    };
    const std::vector<ExitLink>& exits = world[level].links.exits;
    const bool hasWayBack =
        std::ranges::any_of(exits, [&](const ExitLink& exit) { return distanceOf(exit) > distances[level]; });
    return !exits.empty() && (hasWayBack || startsInDoorway)
               ? std::optional(std::ranges::min(exits, {}, distanceOf).id)
               : std::nullopt;
}

std::vector<WorldContext> worldContextsAfter(const WorldSearch& search) {
    const World& world = search.world();
    const std::vector<Arrival> borrowed = borrowedKeys(world);
    const auto linked = linkedEntrances(world);
    const std::vector<int> distances = world.distancesToEnd();
    std::vector<WorldContext> worldContexts(world.levels().size());
    for (int level = 0; level < world.size(); ++level) {
        const WorldSearch::Findings& findings = search.findings(level);
        WorldContext& worldContext = worldContexts[level];
        worldContext.arrival = borrowed[level];
        worldContext.isPassed = !findings.takenExits.empty();
        std::optional<ObjectId> first = linked[level].empty() ? std::nullopt : *linked[level].rbegin();
        if (findings.firstState) {
            const WorldSearch::State& state = search.states()[*findings.firstState];
            worldContext.firstArrival = {.open = state.belongings->carried(),
                                         .smallKeys = state.belongings->carriedSmallKeys()};
            worldContext.firstEntrance = first = state.entrance;
        }
        worldContext.firstArrival.at = worldContext.arrival.at =
            world[level].links.spawn ? std::nullopt : first;
        worldContext.forwardExit =
            forwardExitOf(world, level, distances, worldContext.arrival.at.has_value());
        for (const auto& [entrance, states] : findings.entrances) {
            if (entrance && entrance != worldContext.arrival.at) {
                worldContext.entrances.push_back(*entrance);
            }
        }
    }
    return worldContexts;
}

std::vector<WorldReport::Leg> routeTo(const WorldSearch& search, std::size_t winningState) {
    const WorldSearch::State* state = &search.states()[winningState];
    const std::vector<ExitLink>& exits = search.world()[state->level].links.exits;
    const Departure* departure =
        &*std::ranges::find_if(state->visit->departures(), [&](const Departure& way) {
            return std::ranges::find(exits, way.exit, &ExitLink::id)->isLast();
        });
    std::vector<WorldReport::Leg> route = {{state->level, *state->visit, *departure}};
    while (state->parent) {
        const std::size_t taken = state->departure;
        state = &search.states()[*state->parent];
        route.push_back({state->level, *state->visit, state->visit->departures()[taken]});
    }
    std::ranges::reverse(route);
    return route;
}

Problem undecidedWorld(const WorldSearch& search) {
    for (int level = 0; level < search.world().size(); ++level) {
        if (const WorldLevel& met = search.world()[level]; met.problem && search.findings(level).firstState) {
            return {Severity::Warning, "world-undecided",
                    "the world is undecided: " + met.name() + " cannot be read"};
        }
    }
    return {Severity::Warning, "world-undecided", "the world is undecided: the search met its bound"};
}

WorldReport reportAfter(WorldSearch& search, const std::optional<WorldProblem>& refutation) {
    const World& world = search.world();
    WorldReport report{.worldContexts = worldContextsAfter(search)};
    WorldProblems problems;
    if (const std::optional<std::size_t> winningState = search.winningState()) {
        report.route = routeTo(search, *winningState);
        problems = trapsIn(search);
        const bool strands = std::ranges::any_of(
            problems, [](const WorldProblem& found) { return found.problem.severity == Severity::Error; });
        report.verdict = strands ? Verdict::Unfinishable : Verdict::Finishable;
        std::ranges::copy(strands ? WorldProblems() : explainOtherEnds(search), std::back_inserter(problems));
    } else if (!world.hasLastExit()) {
        problems = trapsIn(search);
        problems.push_back({world.start(),
                            {Severity::Notice, "world-endless",
                             "the world has no end: every exit has a next=, so there is no route to check"}});
    } else if (refutation) {
        report.verdict = Verdict::Unfinishable;
        problems = {*refutation};
    } else if (!search.isComplete()) {
        report.verdict = Verdict::Undecided;
        problems = {{world.start(), undecidedWorld(search)}};
    } else {
        report.verdict = Verdict::Unfinishable;
        problems = explainFailure(search);
    }
    std::ranges::copy(missingEntries(world), std::back_inserter(problems));
    for (const WorldProblem& found : problems) {
        report.worldContexts[found.level].problems.push_back(found.problem);
    }
    return report;
}

bool isSameProblem(const Problem& one, const Problem& other) {
    return one.message == other.message && one.objects == other.objects;
}

/// Replaces the route with one to `exit` that takes all the keys that it can, if there is one.
void routeToExit(const Level& level, const Palette& palette, const CheckOptions& options, ObjectId exit,
                 Report& report) {
    DepartureFinder finder(level, palette, options.path, options.progress);
    std::vector<Departure> ways = finder.from(options.arrival).value_or(Departures()).list;
    std::erase_if(ways, [&](const Departure& way) { return way.exit != exit; });
    const auto fullest =
        std::ranges::max_element(ways, {}, [](const Departure& way) { return way.used.size(); });
    if (std::optional<Route> route = ways.empty() ? std::nullopt : finder.route(options.arrival, *fullest)) {
        report.setRoute(std::move(route), finder.roles());
    }
}

/// Drops what is out of reach only from where the check started, and not from every entrance.
void dropProblemsOfOneEntrance(const Level& level, const Palette& palette, CheckOptions options,
                               const WorldContext& worldContext, Report& report) {
    static const QStringList codes = {"unreachable-exit", "unreachable-pickup", "key-behind-lock",
                                      "locks-hold-each-others-keys"};
    const auto dependsOnStart = [](const Problem& problem) { return codes.contains(problem.code); };
    options.wantsDistances = false;
    for (const ObjectId entrance : worldContext.entrances) {
        if (report.verdict != Verdict::Finishable || std::ranges::none_of(report.problems, dependsOnStart) ||
            !level.objects[entrance].exists()) {
            return;
        }
        options.arrival.at = entrance;
        const Report other = check(level, palette, options);
        std::erase_if(report.problems, [&](const Problem& problem) {
            return dependsOnStart(problem) && other.verdict == Verdict::Finishable &&
                   std::ranges::none_of(other.problems,
                                        [&](const Problem& still) { return isSameProblem(problem, still); });
        });
    }
}

} // namespace

bool WorldContext::operator==(const WorldContext& other) const {
    const auto facts = [](const WorldContext& of) {
        return std::tie(of.arrival.at, of.arrival.open, of.arrival.smallKeys, of.entrances, of.forwardExit,
                        of.isPassed);
    };
    return facts(*this) == facts(other) && std::ranges::equal(problems, other.problems, isSameProblem);
}

std::optional<int> WorldReport::failingLevel(const World& world) const {
    const std::vector<int> order = world.playOrder();
    const auto failing = std::ranges::find_if(order, [&](int level) {
        return std::ranges::count(worldContexts[level].problems, Severity::Error, &Problem::severity) > 0;
    });
    return failing == order.end() ? std::nullopt : std::optional(*failing);
}

std::optional<WorldProblem> WorldReport::mainProblem(const World& world) const {
    if (const std::optional<int> level = failingLevel(world)) {
        return WorldProblem{
            *level, *std::ranges::find(worldContexts[*level].problems, Severity::Error, &Problem::severity)};
    }
    const std::vector<int> order = world.playOrder();
    for (const QString code : {"end-unreached", "world-ends-early"}) {
        for (const int level : order) {
            const Problems& problems = worldContexts[level].problems;
            if (const auto found = std::ranges::find(problems, code, &Problem::code);
                found != problems.end()) {
                return WorldProblem{level, *found};
            }
        }
    }
    return std::nullopt;
}

WorldReport proveWorld(const World& world, const Progress& progress) {
    visitEmptyHanded(world, progress);
    WorldSearch search(world, progress);
    search.run();
    if (search.winningState() || search.isComplete() || !world.hasLastExit()) {
        return reportAfter(search, std::nullopt);
    }
    // There may have been too many orders of opening small doors. Count the doors and keys instead, and look
    // for a route that opens no door in vain.
    const SmallDoorSurvey survey = surveySmallDoors(world, progress);
    if (!survey.refutation && !survey.idleDoors.empty()) {
        WorldSearch thrifty(world, progress, survey.idleDoors);
        thrifty.run();
        if (thrifty.winningState()) {
            return reportAfter(thrifty, std::nullopt);
        }
    }
    return reportAfter(search, survey.refutation);
}

std::vector<ProvedWorld> proveWorldsAmong(WorldLevels levels,
                                          const std::function<bool(const WorldLevel&)>& isNamedStart,
                                          const Progress& progress) {
    const std::vector<World> worlds = worldsAmong(std::move(levels), isNamedStart);
    std::vector<ProvedWorld> proved;
    proved.reserve(worlds.size());
    for (const World& world : worlds) {
        proved.push_back({world, proveWorld(world, progress)});
    }
    return proved;
}

std::optional<WorldMember> memberAt(const std::vector<ProvedWorld>& worlds, const QString& path) {
    const QString clean = path.isEmpty() ? path : worldPathOf(path);
    for (const ProvedWorld& proved : worlds) {
        if (const std::optional<int> number = proved.world.find(clean)) {
            return WorldMember{&proved, *number};
        }
    }
    return std::nullopt;
}

QString summaryOf(const World& world, const WorldReport& report) {
    const QString subject = QString("the world of %1 that starts in %2 ")
                                .arg(counted(world.size(), "level"), world[world.start()].name());
    const std::optional<WorldProblem> main = report.mainProblem(world);
    if (main && main->problem.severity == Severity::Error) {
        const Problem& error = main->problem;
        return error.code.startsWith("world-") ? error.message
                                               : "in " + world[main->level].name() + ", " + error.message;
    }
    if (report.verdict == Verdict::Finishable) {
        const bool hasOneEnd = world.ends().size() == 1;
        return subject + "can be finished" +
               (hasOneEnd ? "" : " in " + world[report.route.back().level].name()) +
               (main ? ", but " + main->problem.message : "");
    }
    return subject + (report.verdict == Verdict::Undecided ? "is undecided" : "has no last exit");
}

Result<std::vector<std::vector<Input>>> inputsOfRoute(const World& world, const WorldReport& report,
                                                      const Progress& progress) {
    if (report.route.empty()) {
        return fail(summaryOf(world, report));
    }
    LevelVisits visits(progress);
    std::vector<std::vector<Input>> inputs;
    for (const WorldReport::Leg& leg : report.route) {
        const std::optional<Route> route = visits.route(world[leg.level], leg.visit, leg.departure);
        if (!route) {
            return progress.cancelled()
                       ? cancellation()
                       : fail("the search for the way through " + world[leg.level].name() + " met its bound");
        }
        inputs.push_back(route->trail.inputs);
    }
    return inputs;
}

Report checkInWorld(const Level& level, const Palette& palette, CheckOptions options,
                    const std::optional<WorldContext>& inWorld) {
    if (!inWorld) {
        return check(level, palette, std::move(options));
    }
    const WorldContext& worldContext = *inWorld;
    options.arrival = worldContext.arrival;
    if (options.arrival.at && !level.objects[*options.arrival.at].exists()) {
        options.arrival.at.reset();
    }
    Report report = check(level, palette, options);
    if (report.route && worldContext.forwardExit) {
        routeToExit(level, palette, options, *worldContext.forwardExit, report);
    }
    dropProblemsOfOneEntrance(level, palette, options, worldContext, report);
    const bool hadErrors = report.hasErrors();
    for (const Problem& problem : worldContext.problems) {
        const bool isSaidAlready =
            hadErrors && (problem.code == "no-way-out" || problem.code == "strands-player");
        // The level may have been edited since the world was proved.
        const bool isStale =
            std::ranges::any_of(problem.objects, [&](ObjectId id) { return !level.objects[id].exists(); });
        if (!isSaidAlready && !isStale) {
            report.problems.insert(report.problems.begin(), problem);
        }
        if (problem.severity == Severity::Error) {
            report.verdict = Verdict::Unfinishable;
        }
    }
    if (report.verdict == Verdict::Finishable && worldContext.borrowsKeys() && !worldContext.isPassed) {
        report.verdict = Verdict::Undecided;
        report.problems.push_back(
            {Severity::Warning, "undecided",
             "undecided: it has locks whose keys are carried from other levels, and the "
             "proof of the world does not get through it"});
    }
    std::ranges::stable_sort(report.problems, {}, &Problem::severity);
    return report;
}

} // namespace levelweft
