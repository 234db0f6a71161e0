#pragma once

#include "core/edit/dressing/set_plan.h"

namespace levelweft {

/// Everything that a level's art depends on, except its objects and the erased spots.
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

/// A snapshot of a level whose art was up to date.
struct DressedState {
    std::shared_ptr<const DressingPlan> plan;
    ObjectStore objects;
    LevelDressing dressing;
};

/// The snapshot of `level` that was last known to be dressed, so that only what differs from it need be
/// looked at. It has no plan when there is none.
DressedState lastDressed(const Level& level);
/// Stores `level` as the snapshot that `lastDressed` returns.
void rememberDressed(const Level& level, const std::shared_ptr<const DressingPlan>& plan,
                     const LevelDressing& dressing);

/// The plan for dressing `level`. While nothing that it depends on has changed, this returns the same pointer
/// as `lastDressed` has.
Result<std::shared_ptr<const DressingPlan>> dressingPlanOf(const Level& level, const LevelDressing& dressing,
                                                           const Palette& palette);

} // namespace levelweft
