#pragma once

#include "core/rules/checker.h"
#include "core/rules/proof/reach.h"

namespace levelweft {

/// The searches that several validators need, each run once. It exists for a level that has a spawn to start
/// from and an exit.
class Analysis {
public:
    /// The graph's playfield must outlive it.
    Analysis(std::unique_ptr<MoveGraph> graph, Node start, Inventory inventory, const Progress& progress);

    Playfield& field() const { return graph_->field(); }
    MoveGraph& graph() const { return *graph_; }
    Node start() const { return start_; }
    /// What the player starts with.
    const Inventory& inventory() const { return inventory_; }

    /// What can be reached at best by the level's own rules, and which nodes and objects that is.
    const Reach& reach() const { return reach_; }
    const Flood& reached() const { return reached_; }
    bool canTouch(ObjectId id) const { return reach_.touched[id]; }
    const Solution& solution() const { return solution_; }
    /// A way to the exit that has been followed move by move.
    const std::optional<Route>& route() const { return route_; }

    /// Searches again under other rules. What it reached is in `scratch()` until the next search.
    Reach exploreWith(const ReachRules& rules);
    Flood& scratch() { return scratch_; }
    /// The same with every lock open.
    const Reach& withAllOpen();

    /// The exits that no order of spending keys leads to; empty if that is not known.
    ObjectIds unreachableExits();

    /// The doors and gates that can be got behind without opening them.
    const ObjectIds& bypassedLocks() const { return bypassed_; }

    /// A free spot that can be reached, off the beaten track if possible, for a fix to put something on.
    std::optional<Vec3> spareSpot(const Flood& among) const;

private:
    void studyLocks();
    void findRoute();
    /// Solves the level, and follows the plan if there is one.
    Solution solveWith(Situations::Keys keys);

    std::unique_ptr<MoveGraph> graph_;
    Node start_;
    Inventory inventory_;
    Flood reached_;
    Flood scratch_;
    Zones zones_;
    Reach reach_;
    Solution solution_;
    std::optional<Route> route_;
    std::optional<Reach> allOpen_;
    /// By channel: whether the exit is out of reach while its locks stay shut.
    std::vector<bool> needed_;
    ObjectIds bypassed_;
};

/// What a validator is given.
struct Inspection {
    const Level& level;
    PrefabTable& prefabs;
    const RoleIndex& roles;
    const QString& path;
    /// Null when the level has nowhere to start or nowhere to go.
    Analysis* analysis;
    const Arrival& arrival;
};

/// One kind of problem. Register it with `Registration<Validator>`.
struct Validator {
    int order = 0;
    std::function<void(const Inspection&, Problems&)> inspect;
    /// It needs neither the analysis nor the other problems, so it can run while the level is being searched.
    bool standsAlone = false;
};

/// Past this many problems of one kind, the rest are counted in one line.
constexpr std::size_t mostListed = 100;

/// Adds a problem for each of the first `mostListed` of `ids`, and one for all the others, which are
/// `others`.
void listProblems(Problems& problems, const ObjectIds& ids, const QString& others,
                  const std::function<Problem(ObjectId)>& describe);

} // namespace levelweft
