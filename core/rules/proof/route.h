#pragma once

#include "core/rules/proof/flood.h"
#include "core/rules/proof/solver.h"

namespace levelweft {

/// A flight of stairs, a ramp or a portal that takes a route to another storey.
struct StoreyChange {
    Vec3 from;
    Vec3 to;
};

/// One way from the spawn to the exit.
struct Route {
    /// Its inputs finish the level when they are fed to a Simulation with enemies off.
    Trail trail;
    /// The keys and switches in the order in which they are taken: each one's channel, and where it is.
    std::vector<std::pair<int, Vec3>> keys;
    std::vector<StoreyChange> storeyChanges;
    /// In cells walked.
    int length = 0;
    /// How many times it comes out of a corridor to a choice of ways.
    int decisions = 0;
    /// The part of its length that goes over old ground.
    int backtracking = 0;
    int jumps = 0;
    int locks = 0;
};

/// Follows a plan or, with an empty one, makes for the nearest exit. On the way it fetches, nearest first,
/// the keys of the `needed` channels and enough small keys, and others only when nothing else is left to do.
/// Null when the search met its bound, or a key that it took left no way on.
std::optional<Route> quickRoute(Flood& flood, Node start, const Inventory& inventory, const RoutePlan& plan,
                                const std::vector<bool>& needed);

/// Follows a plan, and takes every key that the plan counts on and no other. Null when the search met its
/// bound, or one of those keys closed a way.
std::optional<Route> carefulRoute(Flood& flood, Node start, const Inventory& inventory,
                                  const RoutePlan& plan);

} // namespace levelweft
