#pragma once

#include "core/rules/problem.h"
#include "core/rules/proof/route.h"

namespace levelweft {

enum class Verdict {
    Finishable,
    /// No route exists, or the player can be stranded.
    Unfinishable,
    /// A search met its bound.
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
    /// Row by row from the corner, which has the lowest numbers.
    std::vector<std::int32_t> distances;
};

struct Report {
    Verdict verdict = Verdict::NothingToProve;
    Movement movement = Movement::TopDown;
    /// Errors first.
    Problems problems;
    std::optional<Route> route;
    /// The names of the route's keys, in order.
    QStringList keyOrder;
    int deadEnds = 0;
    /// 0 without a route.
    double difficulty = 0;
    /// Only on request, and not for a level that is huge or mostly empty space.
    std::optional<DistanceMap> distances;

    /// With the figures that follow from it.
    void setRoute(std::optional<Route> found, const RoleIndex& roles);
    bool hasErrors() const { return !problems.empty() && problems.front().severity == Severity::Error; }
};

struct CheckOptions {
    /// The level's file, for following `next=` links; may be empty.
    QString path;
    /// Instead of the level's own.
    std::optional<Movement> movement;
    /// Saves building one. It is brought in step with the level first.
    SpatialIndex index;
    bool wantsDistances = false;
    Progress progress;
    Arrival arrival;
};

/// Proves or disproves that a level can be finished, and looks for what else is amiss. Safe on any thread.
Report check(const Level& level, const Palette& palette, CheckOptions options = {});

} // namespace levelweft
