#pragma once

#include "core/rules/world/blocked_exits.h"

namespace levelweft {

/// What can be said of a world's small doors without trying the orders of opening them.
struct SmallDoorSurvey {
    /// The error, if the world surely cannot be finished: not even with every small door open, or because
    /// the doors that cannot be avoided outnumber the keys.
    std::optional<WorldProblem> refutation;
    /// The doors that can be avoided, and that guard no key or switch.
    std::set<Belongings::Item> idleDoors;
};

/// Shuts each small door in turn, with all others open. Finds nothing if a level cannot be searched in full.
SmallDoorSurvey surveySmallDoors(const World& world, const Progress& progress);

} // namespace levelweft
