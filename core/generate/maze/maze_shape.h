#pragma once

#include "core/generate/puzzle/tiles.h"

namespace levelweft {

/// A shape for a maze to take, as it is kept under "shape" in the recipe's data. It is stretched over the
/// maze.
QJsonObject shapeOfCells(const Cells& cells);
Result<QJsonObject> shapeOfPicture(const QString& path);
/// Its width over its height.
double shapeAspect(const QJsonObject& shape);

/// Closes the cells outside the shape and walls the rest in. Only the largest joined part is kept; the result
/// is false when there were others.
bool applyShape(Tiles& tiles, const QJsonObject& shape);

} // namespace levelweft
