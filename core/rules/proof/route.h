#pragma once

#include "core/rules/proof/solver.h"

namespace levelweft {

/// One way from the spawn to the exit.
struct Route {
    /// Its inputs finish the level when they are fed to a Simulation with enemies off.
    Trail trail;
    /// The keys and switches in the order in which they are taken: each one's channel, and where it is.
    std::vector<std::pair<int, Vec3>> keys;
    /// In cells walked.
    int length = 0;
    /// How many times it comes out of a corridor to a choice of ways.
    int decisions = 0;
    /// The part of its length that goes over old ground.
    int backtracking = 0;
    int jumps = 0;
    int locks = 0;
};

/// Follows a plan. On the way it fetches, nearest first, the keys of the `needed` channels, and others only
/// when nothing else is left to do. Null when the search met its bound, or the plan counted on walking back
/// where there is no way back.
std::optional<Route> buildRoute(MoveGraph& graph, Flood& flood, Node start,
                                const std::vector<Milestone>& plan, const std::vector<bool>& needed);

} // namespace levelweft
