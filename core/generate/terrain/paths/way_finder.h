#pragma once

#include "core/generate/terrain/generated_ground.h"

#include <QPolygonF>

namespace levelweft {

/// Finds the handles of a road between two world positions that avoids water, steep slopes and cities, unless
/// the detour would be much longer. `grade` is the rise per unit that it tries to stay under.
QPolygonF findGentleWay(const GeneratedGround& ground, QPointF from, QPointF to, double grade);

} // namespace levelweft
