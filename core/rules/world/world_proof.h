#pragma once

#include "core/rules/checker.h"
#include "core/rules/world/blocked_exits.h"
#include "core/rules/world/level_visits.h"

namespace levelweft {

/// What the proof of a world means for one of its levels.
struct WorldContext {
    /// The arrival with which the level is checked. It has every key that other levels can carry to this
    /// level's locks, and starts at a doorway if the level has no spawn.
    Arrival arrival;
    /// The arrival with which the proof first reached the level, for a playtest that starts here.
    Arrival firstArrival;
    /// The doorway by which it did so, even in a level that has a spawn.
    std::optional<ObjectId> firstEntrance;
    /// The objects, other than that of `arrival`, at which players do come in.
    ObjectIds entrances;
    /// The exit that leads toward the end of the world, which the level's route and difficulty should
    /// describe. It is set only where the nearest exit may be the way back.
    std::optional<ObjectId> forwardExit;
    /// Whether the proof gets a player here and out again.
    bool isPassed = false;
    /// The world's problems that lie in this level.
    Problems problems;

    /// Whether it has locks whose keys are carried from other levels.
    bool borrowsKeys() const { return !arrival.open.empty() || arrival.smallKeys > 0; }
    /// Ignores `firstArrival` and `firstEntrance`. Problems count as equal when they have the same message
    /// and objects.
    bool operator==(const WorldContext& other) const;
};

struct WorldReport {
    /// One stay in a level, on the way to the end.
    struct Leg {
        int level = 0;
        Visit visit;
        Departure departure;
    };

    /// There is nothing to prove in a world that has no last exit.
    Verdict verdict = Verdict::NothingToProve;
    /// From the start to a last exit; empty when no way was found.
    std::vector<Leg> route;
    /// By level.
    std::vector<WorldContext> worldContexts;

    /// The first level, in the order of play, in which the world has an error.
    std::optional<int> failingLevel(const World& world) const;
    /// The problem that the summary names: the first error or else, if the world can be finished only at some
    /// of its ends or right at its start, the first warning about that.
    std::optional<WorldProblem> mainProblem(const World& world) const;
};

/// Proves or disproves that a player can get from the world's start to an exit that has no `next=`. Safe on
/// any thread.
WorldReport proveWorld(const World& world, const Progress& progress = {});

struct ProvedWorld {
    World world;
    WorldReport report;
};

/// Proves each of the `worldsAmong` the levels.
std::vector<ProvedWorld> proveWorldsAmong(WorldLevels levels,
                                          const std::function<bool(const WorldLevel&)>& isNamedStart,
                                          const Progress& progress = {});

/// A level's place in one of several worlds.
struct WorldMember {
    const ProvedWorld* proved = nullptr;
    int number = 0;

    const WorldLevel& level() const { return proved->world[number]; }
    const WorldContext& worldContext() const { return proved->report.worldContexts[number]; }
};

/// Empty for a level that is in none of them.
std::optional<WorldMember> memberAt(const std::vector<ProvedWorld>& worlds, const QString& path);

/// One sentence that gives the verdict, and for a world that fails the first cause.
QString summaryOf(const World& world, const WorldReport& report);

/// For each leg of the route, the inputs that play it with enemies off.
Result<std::vector<std::vector<Input>>> inputsOfRoute(const World& world, const WorldReport& report,
                                                      const Progress& progress = {});

/// Like `check`, but with the keys and entrances that the level's world provides, and with the world's
/// problems that lie in this level. `inWorld` is empty for a level that belongs to no world.
Report checkInWorld(const Level& level, const Palette& palette, CheckOptions options,
                    const std::optional<WorldContext>& inWorld);

} // namespace levelweft
