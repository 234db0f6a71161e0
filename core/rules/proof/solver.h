#pragma once

#include "core/rules/proof/situations.h"

namespace levelweft {

/// One part of a way to the exit: keys that may be fetched, and then a move that had to be chosen.
struct Leg {
    /// The end nodes of the moves that take a key and from which the player can return. Sorted.
    std::vector<Node> keyLandings;
    Crossing choice;
};

/// The legs of a way through the level. The last leg's choice is an exit.
using RoutePlan = std::vector<Leg>;

struct Solution {
    /// False when the search ran out of budget. It may still have found a plan.
    bool isComplete = false;
    /// One way to the exit, if there is one.
    std::optional<RoutePlan> plan;
    /// The flags of the small doors that can strand the player: the level could be won before opening one,
    /// and too few keys are left afterward. If there are very many orders of opening doors, the list is
    /// partial.
    std::vector<int> strandingDoors;
};

/// Searches the orders in which small keys can be spent.
Solution solve(Situations& situations, Node start, const Inventory& inventory);

/// A way of leaving a level.
struct Ending {
    ObjectId exit = 0;
    Inventory inventory;
    /// The situations on the way, each with the choice that is made in it.
    std::vector<std::pair<Situation*, std::size_t>> steps;
};

struct Endings {
    bool isComplete = false;
    /// For each exit and each set of small doors worth opening, the endings that collect the most keys.
    std::vector<Ending> list;
    /// The doors and gates that are run into and never opened, ascending.
    ObjectIds closedLocks;
};

/// Finds the ways of leaving the level by any of its exits.
Endings endingsFrom(Situations& situations, Node start, const Inventory& inventory);

RoutePlan planOf(Situations& situations, Node start, const Inventory& inventory, const Ending& ending);

} // namespace levelweft
