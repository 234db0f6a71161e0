#pragma once

#include "core/base/parameter.h"

#include <QPointF>

namespace levelweft {

/// A place that a scatter may put something on, if the level lets it.
struct ScatterSpot {
    /// In the recipe's own cells.
    QPointF place;
    /// The direction of the path at this spot, in degrees. It is 0 in an area.
    float turn = 0;
    /// Seeds the choice of prefab, scale and rotation.
    std::uint64_t hash = 0;
};

/// Returns the spots, which depend on the scatter's values alone. Fails if its outline cannot be read, or if
/// there would be too many.
Result<std::vector<ScatterSpot>> scatterSpotsOf(const Values& values);

} // namespace levelweft
