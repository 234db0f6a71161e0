#pragma once

#include "core/model/ground/ground.h"

#include <QPolygonF>

namespace levelweft {

/// Finds the handles of a road between two world positions that avoids water and steep slopes, unless the
/// detour would be much longer. `grade` is the rise per unit that it tries to stay under.
QPolygonF findGentleWay(const Ground& ground, QPointF from, QPointF to, double grade);

} // namespace levelweft
