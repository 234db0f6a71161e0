#pragma once

#include "core/rules/world/belongings.h"
#include "core/rules/world/level_visits.h"

#include <queue>

#include <deque>
#include <map>
#include <set>

namespace levelweft {

/// Follows a player from level to level through every exit that they can reach. An arrival is not followed
/// when another at the same entrance is as well off in every way, and those with the most are followed first.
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
        /// Once it has been searched.
        std::optional<Visit> visit;
        /// The state that was searched in its place.
        std::optional<std::size_t> standIn;
        bool finishes = false;
    };

    /// What is known of one level.
    struct Findings {
        /// For each entrance that is reached, the searched states that no other outdoes.
        std::map<std::optional<ObjectId>, std::vector<std::size_t>> entrances;
        std::set<ObjectId> takenExits;
        std::optional<std::size_t> firstState;
    };

    WorldSearch(const World& world, const Progress& progress);

    /// Searches until nothing more can be reached or its allowance is spent.
    void run();
    /// Lets the player through an exit that cannot be reached, with the keys that its level has to carry, so
    /// that `run` finds what else is wrong beyond it.
    void supposeLeaving(int level, const ExitLink& exit);

    const World& world() const { return world_; }
    LevelVisits& visits() { return visits_; }
    const std::deque<State>& states() const { return states_; }
    const Findings& findings(int level) const { return findings_[level]; }
    /// The first state from which a last exit was reached.
    std::optional<std::size_t> winner() const { return winner_; }
    /// Whether nothing was left out: no bound was met, and every level that was reached could be read.
    bool isComplete() const { return isComplete_; }
    /// By state: false where it is certain that the world can no longer be finished.
    std::vector<bool> hopefulStates() const;

private:
    void add(State state);
    void expand(std::size_t number);
    void depart(std::size_t number, std::size_t departure);
    State through(const State& from, const ExitLink& exit, int next, Belongings belongings) const;
    bool outdoes(const Belongings& one, const Belongings& other);

    const World& world_;
    Progress progress_;
    LevelVisits visits_;
    std::deque<State> states_;
    std::vector<Findings> findings_;
    /// By gains, and then the oldest first.
    std::priority_queue<std::pair<int, std::ptrdiff_t>> waiting_;
    std::optional<std::size_t> winner_;
    bool isComplete_ = true;
    std::int64_t allowance_;
};

} // namespace levelweft
