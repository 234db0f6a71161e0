#pragma once

#include "core/rules/checker.h"
#include "core/rules/proof/reach.h"

namespace levelweft {

/// Runs the searches that several validators need, each once. There is an analysis only for a level that has
/// a place to start and an exit.
class Analysis {
public:
    /// The graph's playfield must outlive the analysis.
    Analysis(std::unique_ptr<MoveGraph> graph, Node start, Inventory inventory, const Progress& progress);

    Playfield& field() const { return graph_->field(); }
    MoveGraph& graph() const { return *graph_; }
    Node start() const { return start_; }
    /// What the player starts with.
    const Inventory& inventory() const { return inventory_; }

    /// The most that the player could reach with the level's own keys. `reached` has the nodes of that
    /// search.
    const Reach& reach() const { return reach_; }
    const Flood& reached() const { return reached_; }
    bool canTouch(ObjectId id) const { return reach_.touched[id]; }
    const Solution& solution() const { return solution_; }
    /// A route to an exit, which has been verified by following it move by move.
    const std::optional<Route>& route() const { return route_; }
    /// Whether the usual moves give no route, so that precise ones were added.
    bool usesPreciseMoves() const { return usesPreciseMoves_; }
    /// Whether the level is undecided because the search for precise moves met its bound.
    bool mayLackPreciseMoves() const { return mayLackPreciseMoves_; }

    /// Searches again under other rules. What it reached is in `scratch()` until the next search.
    Reach exploreWith(const ReachRules& rules);
    Flood& scratch() { return scratch_; }
    /// Like `reach`, but with every lock open from the start.
    const Reach& withAllOpen();

    /// The exits that no order of spending keys leads to; empty if that is not known.
    ObjectIds unreachableExits();

    /// The doors and gates that can be got behind without opening them.
    const ObjectIds& bypassedLocks() const { return bypassed_; }

    /// A free spot among the reached nodes, in a dead end if possible, where a quick fix can put an object.
    std::optional<Vec3> spareSpot(const Flood& among) const;

private:
    /// Finds the reach, the solution and the route, with the moves that the graph has now.
    void search();
    /// Has the graph add precise moves, and searches again if it does.
    void searchPrecisely();
    /// Finds the channels that the exit depends on, and the locks that can be bypassed.
    void analyzeLocks();
    void findRoute();
    /// Solves the level, and follows the plan if there is one.
    Solution solveWith(Situations::Keys keys);

    std::unique_ptr<MoveGraph> graph_;
    Node start_;
    Inventory inventory_;
    Flood reached_;
    Flood scratch_;
    std::optional<Zones> zones_;
    Reach reach_;
    Solution solution_;
    std::optional<Route> route_;
    std::optional<Reach> allOpen_;
    /// By channel: whether the exit is out of reach while its locks stay shut.
    std::vector<bool> needed_;
    ObjectIds bypassed_;
    bool usesPreciseMoves_ = false;
    bool mayLackPreciseMoves_ = false;
    /// Whether there were too many ways of leaving keys lying to try them all.
    bool hasUntriedKeyChoices_ = false;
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
    /// Set this if the validator uses neither the analysis nor the other problems. It then runs in parallel
    /// with the search.
    bool runsDuringSearch = false;
};

/// Past this many problems of one kind, the rest are counted in one line.
constexpr std::size_t mostListed = 100;

/// Adds a problem for each of the first `mostListed` of `ids`, and one that sums up the rest as "and N more"
/// followed by `others`.
void listProblems(Problems& problems, const ObjectIds& ids, const QString& others,
                  const std::function<Problem(ObjectId)>& describe);

} // namespace levelweft
