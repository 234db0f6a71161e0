#pragma once

#include "core/rules/proof/flood.h"

namespace levelweft {

/// What a player could get to at best: one who never runs out of small keys once they have one, and who can
/// undo a fall. Whatever this misses is truly out of reach.
struct Reach {
    /// False when the search was cut short, and nothing can be concluded from what it missed.
    bool isComplete = false;
    bool findsExit = false;
    /// By channel: whether one of its keys was found or brought along.
    std::vector<bool> findsKey;
    /// By object: the pickups, keys, switches and exits that can be touched.
    std::vector<bool> touched;
};

struct ReachRules {
    /// The channels whose locks are open from the start, by number; may be empty.
    std::vector<bool> open;
    /// A channel whose locks stay shut even when its key is found.
    std::optional<int> shut;

    static ReachRules allOpen(const RoleIndex& roles) {
        return {std::vector<bool>(roles.channels.size(), true)};
    }
};

/// Leaves the nodes that were reached in `flood`.
Reach explore(Flood& flood, Node start, Inventory inventory, const ReachRules& rules = {});

} // namespace levelweft
