#pragma once

#include "core/edit/dressing/plain_objects.h"

#include <span>

namespace levelweft {

/// A piece of art that a rule places.
struct PlacedArt {
    Object object;
    /// An index of the plan's rules, and the cell in which that one matched.
    int rule = 0;
    QPoint source;
    /// Orders the art that one rule places for one cell: by orientation, then by part.
    int order = 0;
};

/// All the art that the rules place in the cells `area`, storey by storey and rule by rule. `plain` must hold
/// the objects within the plan's reach of it. The result depends on nothing farther away, nor on how a level
/// is cut into areas.
std::vector<PlacedArt> artIn(const QRect& area, const SetPlan& plan, std::span<const PlainObject> plain,
                             const ObjectStore& objects);

} // namespace levelweft
