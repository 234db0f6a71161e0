#pragma once

#include "core/edit/dressing/set_plan.h"

namespace levelweft {

/// All that a level's art depends on, but for its objects and the spots that were erased.
struct DressingPlan {
    Palette palette;
    LevelDressing settings;
    Grid grid;
    QSize size;
    Cell corner;
    std::vector<SetPlan> sets;
};

/// Null when there is no plan, or the layer is not the dressing's.
const SetPlan* setOfLayer(const DressingPlan* plan, Name layer);

/// A level with its art in step.
struct DressedState {
    std::shared_ptr<const DressingPlan> plan;
    ObjectStore objects;
    LevelDressing dressing;
};

/// The snapshot of `level` that was last known to be dressed, so that only what differs from it need be
/// looked at. It has no plan when there is none.
DressedState lastDressed(const Level& level);
void noteDressed(const Level& level, const std::shared_ptr<const DressingPlan>& plan,
                 const LevelDressing& dressing);

/// It is the plan of `lastDressed` again for as long as that holds.
Result<std::shared_ptr<const DressingPlan>> dressingPlanOf(const Level& level, const LevelDressing& dressing,
                                                           const Palette& palette);

} // namespace levelweft
