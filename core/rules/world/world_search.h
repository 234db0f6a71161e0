#pragma once

#include "core/rules/world/belongings.h"
#include "core/rules/world/level_visits.h"

#include <queue>

#include <deque>
#include <map>
#include <set>

namespace levelweft {

/// Follows a player from level to level through every exit that they can reach. A state is skipped when
/// another at the same entrance dominates it, that is, is at least as well off in every way. States with the
/// most gains are expanded first.
class WorldSearch {
public:
    /// A player who has just come into a level.
    struct State {
        int level = 0;
        std::optional<ObjectId> entrance;
        std::shared_ptr<const Belongings> belongings;
        /// How many things they have taken and opened so far.
        int gains = 0;
        /// The state that they came from, and which of its departures they took.
        std::optional<std::size_t> parent;
        std::size_t departure = 0;
        /// The ways out of the level. Empty until the state has been expanded.
        std::optional<Visit> visit;
        /// The dominating state that was expanded instead of this one.
        std::optional<std::size_t> dominatedBy;
        /// Whether a last exit can be reached from this state without leaving the level.
        bool finishes = false;
    };

    /// What is known of one level.
    struct Findings {
        /// For each entrance that is reached, the expanded states that no other state dominates.
        std::map<std::optional<ObjectId>, std::vector<std::size_t>> entrances;
        std::set<ObjectId> takenExits;
        std::optional<std::size_t> firstState;
    };

    /// The player never opens the small doors in `avoided`. If there are any, the search is not complete.
    WorldSearch(const World& world, const Progress& progress, std::set<Belongings::Item> avoided = {});

    /// Searches until nothing more can be reached or the budget is spent.
    void run();
    /// Pretends that the player got through an unreachable exit with all of its level's carried keys, so that
    /// `run` can find what else is wrong beyond it.
    void bypassExit(int level, const ExitLink& exit);

    const World& world() const { return world_; }
    LevelVisits& visits() { return visits_; }
    const std::deque<State>& states() const { return states_; }
    const Findings& findings(int level) const { return findings_[level]; }
    /// The first state from which a last exit was reached.
    std::optional<std::size_t> winningState() const { return winningState_; }
    /// Whether the search was exhaustive: it stayed within every budget, and every level that it reached
    /// could be read.
    bool isComplete() const { return isComplete_; }
    bool avoidsDoors() const { return !avoided_.empty(); }
    /// By state: false where it is certain that the world can no longer be finished.
    std::vector<bool> winnableStates() const;

private:
    void add(State state);
    void expand(std::size_t number);
    void depart(std::size_t number, std::size_t departure);
    State stateBeyond(const State& from, const ExitLink& exit, int next, Belongings belongings) const;
    bool dominates(const Belongings& one, const Belongings& other);

    const World& world_;
    Progress progress_;
    std::set<Belongings::Item> avoided_;
    LevelVisits visits_;
    std::deque<State> states_;
    std::vector<Findings> findings_;
    /// The states to expand, as their gains and negated index: the most gains first, and then the oldest.
    std::priority_queue<std::pair<int, std::ptrdiff_t>> waiting_;
    std::optional<std::size_t> winningState_;
    bool isComplete_;
    std::int64_t budget_;
};

} // namespace levelweft
