#pragma once

#include "core/rules/proof/flood.h"

namespace levelweft {

/// An upper bound on what the player can reach. It assumes that one small key opens every small door, and
/// that every fall can be undone. So whatever it misses is truly out of reach.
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

/// Searches from `start`, taking every key that is found. Afterward `flood` holds the nodes that were
/// reached.
Reach explore(Flood& flood, Node start, Inventory inventory, const ReachRules& rules = {});

} // namespace levelweft
