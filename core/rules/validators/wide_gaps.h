#pragma once

#include "core/rules/proof/analysis.h"

namespace levelweft {

/// Describes how one way of moving crosses gaps.
struct GapRules {
    std::vector<int> headings;
    /// How many cells up the screen the far side may be, the likeliest first.
    std::vector<int> rises;
    /// The widest gap that a jump clears. Upward it goes less far, but always half as far.
    int clearedOnTheLevel = 0;
    std::function<bool(Cell)> isWall;
    /// What the player stands on, and where that is from the player's cell.
    Role ledge = Role::Floor;
    Cell toLedge;
    /// Whether to blame the narrowest gap. Otherwise the gap nearest to the exit is blamed.
    bool prefersNarrowest = false;
};

/// Adds to a "no route" problem the gap that is too wide, and a fix that narrows it. False when it finds
/// none.
bool blameGap(const Inspection& inspection, const GapRules& rules, Problem& problem);

} // namespace levelweft
