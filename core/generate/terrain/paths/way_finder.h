#pragma once

#include "core/model/ground/ground.h"

#include <QPolygonF>

namespace levelweft {

/// The handles of a road from one world position to another that keeps off water and steep slopes where a way
/// round is not far longer. `grade` is the rise per unit that it tries to stay under.
QPolygonF gentleWay(const Ground& ground, QPointF from, QPointF to, double grade);

} // namespace levelweft
