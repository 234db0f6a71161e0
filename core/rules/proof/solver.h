#pragma once

#include "core/rules/proof/flood.h"

namespace levelweft {

/// A point on the way to the exit at which the inventory changes in a way that had to be chosen.
struct Milestone {
    /// Where the move ends, and the flags that it gains.
    Node node = 0;
    std::vector<int> gains;
};

struct Solution {
    /// False when the search met its bound. It may still have found a way.
    bool isComplete = false;
    /// The choices of one way to the exit, if there is one.
    std::optional<std::vector<Milestone>> plan;
    /// The flags of the small doors on which spending a key can leave a player who could have won with no way
    /// to.
    std::vector<int> strandingDoors;
};

/// Searches every order in which keys can be taken and spent, exactly. Where moves can be walked back, keys
/// are taken as they are found, and only small doors are choices.
Solution solve(MoveGraph& graph, Flood& flood, Node start);

} // namespace levelweft
