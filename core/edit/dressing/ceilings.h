#pragma once

#include "core/edit/dressing/stair_steps.h"

namespace levelweft {

/// Finds what lies above a cell, for rules that stack their art up to the next storey.
class Ceilings {
public:
    /// The arguments must outlive this.
    Ceilings(const SetPlan& plan, PlainByCell& plain, const StairSteps& steps)
        : plan_(plan), plain_(plain), steps_(steps) {}

    /// The height of the lowest plain object above `storey` in the cell, or of the foot of the stairs that
    /// take its place. Null under the open sky.
    std::optional<double> heightAbove(QPoint cell, std::int32_t storey) const;

private:
    const SetPlan& plan_;
    PlainByCell& plain_;
    const StairSteps& steps_;
};

/// The copies that carry `base`, which is `height` tall, on up to `ceiling`. They are stretched a little to
/// end there. There are none if the ceiling is very low, or too high to belong to the same building.
Objects stackedOn(const Object& base, double height, double ceiling);

} // namespace levelweft
