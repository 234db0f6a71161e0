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
    /// Feeding the trail's inputs to a Simulation with enemies off finishes the level.
    Trail trail;
    /// The keys and switches in the order in which they are taken: each one's channel, and where it is.
    std::vector<std::pair<int, Vec3>> keys;
    std::vector<StoreyChange> storeyChanges;
    /// In cells walked.
    int length = 0;
    /// How many times the route comes out of a corridor to a junction.
    int decisions = 0;
    /// How many cells of `length` revisit earlier places.
    int backtracking = 0;
    int jumps = 0;
    int locks = 0;
};

/// Follows a plan or, with an empty one, heads for the nearest exit. On the way it fetches, nearest first,
/// the keys of the `needed` channels and enough small keys, and other keys only when nothing else is left to
/// do. Empty if the search ran out of budget, or if taking a key left no way forward.
std::optional<Route> quickRoute(Flood& flood, Node start, const Inventory& inventory, const RoutePlan& plan,
                                const std::vector<bool>& needed);

/// Takes the keys and opens the small doors of `ending`, nearest first, and leaves by its exit. Empty if that
/// order does not work.
std::optional<Route> directRoute(Flood& flood, Node start, const Inventory& inventory, const Ending& ending);

/// Follows a plan, and takes every key that the plan counts on and no other. Empty if the search ran out of
/// budget, or if taking one of those keys closed the way.
std::optional<Route> carefulRoute(Flood& flood, Node start, const Inventory& inventory,
                                  const RoutePlan& plan);

} // namespace levelweft
