#pragma once

#include "core/rules/problem.h"
#include "core/rules/proof/route.h"

namespace levelweft {

enum class Verdict {
    Finishable,
    /// No route exists, or the player can be stranded.
    Unfinishable,
    /// A search ran out of budget, or the level could not be judged for another reason.
    Undecided,
    /// There is no spawn or no exit.
    NothingToProve,
};

/// How far each cell is from the spawn.
struct DistanceMap {
    static constexpr std::int32_t noRoom = -1;
    static constexpr std::int32_t unreachable = -2;

    Cell corner;
    int width = 0;
    int height = 0;
    /// Row by row, starting at `corner`, which is the cell with the lowest coordinates.
    std::vector<std::int32_t> distances;
};

/// What `check` found out about a level.
struct Report {
    Verdict verdict = Verdict::NothingToProve;
    Movement movement = Movement::TopDown;
    /// Errors first.
    Problems problems;
    std::optional<Route> route;
    /// The names of the route's keys, in order.
    QStringList keyOrder;
    int deadEnds = 0;
    /// A score for the route's length, choices, jumps and locks, and the enemies. It is 0 without a route.
    double difficulty = 0;
    /// Filled in only for `CheckOptions::wantsDistances`, and not for a level that is huge or mostly empty.
    std::optional<DistanceMap> distances;

    /// Sets `route`, and works out `keyOrder` and `difficulty` from it.
    void setRoute(std::optional<Route> found, const RoleIndex& roles);
    bool hasErrors() const { return !problems.empty() && problems.front().severity == Severity::Error; }
};

struct CheckOptions {
    /// The level's file, for following `next=` links; may be empty.
    QString path;
    /// An existing index, to avoid building a new one. It is updated to match the level before use.
    SpatialIndex index;
    bool wantsDistances = false;
    Progress progress;
    Arrival arrival;
};

/// Proves or disproves that a level can be finished, and runs every validator. Safe on any thread.
Report check(const Level& level, const Palette& palette, CheckOptions options = {});

} // namespace levelweft
