#pragma once

#include "core/generate/regenerate.h"

#include <QPolygonF>

namespace levelweft {

inline const QString scatterKind = QStringLiteral("scatter");

/// Returns `request` with the place, size and shape of a line on the working plane. A closed line is filled,
/// and an open one is followed.
RecipeRequest scatterWithin(RecipeRequest request, const QPolygonF& line, const Grid& grid);

} // namespace levelweft
