#pragma once

#include "core/base/parameter.h"

#include <QPointF>

namespace levelweft {

/// A place that a scatter may put something on, if the level lets it.
struct ScatterSpot {
    /// In the recipe's own cells.
    QPointF place;
    /// Along a path, the way that the path runs there.
    float turn = 0;
    /// Decides what is put there, and how.
    std::uint64_t hash = 0;
};

/// They depend on the scatter's values alone. Fails when its outline cannot be read, or there would be too
/// many.
Result<std::vector<ScatterSpot>> scatterSpotsOf(const Values& values);

} // namespace levelweft
