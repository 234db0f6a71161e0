#pragma once

#include "core/rules/proof/situations.h"

namespace levelweft {

/// One part of a way to the exit: keys that may be fetched, and then a move that had to be chosen.
struct Leg {
    /// The nodes at which moves end that take a key and have a way back. Sorted.
    std::vector<Node> keyLandings;
    Crossing choice;
};

/// Its last choice is an exit.
using RoutePlan = std::vector<Leg>;

struct Solution {
    /// False when the search met its bound. It may still have found a way.
    bool isComplete = false;
    /// One way to the exit, if there is one.
    std::optional<RoutePlan> plan;
    /// The flags of small doors on which spending a key can leave a player who could have won with too few.
    /// Where there are very many orders of spending, these are only some of them.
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
    /// For each exit and each set of small doors worth opening, those that take the most.
    std::vector<Ending> list;
    /// The doors and gates that are run into and never opened, ascending.
    ObjectIds closedLocks;
};

Endings endingsFrom(Situations& situations, Node start, const Inventory& inventory);

RoutePlan planOf(Situations& situations, Node start, const Inventory& inventory, const Ending& ending);

} // namespace levelweft
