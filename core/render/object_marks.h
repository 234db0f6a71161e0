#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

class QPainter;
class QRectF;

namespace levelweft {

void paintSelectionMark(QPainter& painter, const QRectF& box, QRgb color);

/// Draws the marks that fit at this zoom: a pointer for the object's heading, the name of a prefab that has
/// no art, and the height of a raised floor tile. `cell` is in pixels. Text needs a QGuiApplication and is
/// left out without one.
void paintObjectMarks(QPainter& painter, QPointF center, double cell, const Grid& grid, const Object& object,
                      const Prefab& prefab);

} // namespace levelweft
