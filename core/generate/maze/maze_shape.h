#pragma once

#include "core/generate/puzzle/tiles.h"

namespace levelweft {

/// These make a shape for a maze, in the form that is stored under "shape" in the recipe's data. A shape is
/// stretched over the whole maze.
QJsonObject shapeOfCells(const Cells& cells);
Result<QJsonObject> shapeOfPicture(const QString& path);
/// The shape's width divided by its height.
double shapeAspect(const QJsonObject& shape);

/// Closes the cells outside the shape and walls the rest in. Only the largest joined part is kept; the result
/// is false when there were others.
bool applyShape(Tiles& tiles, const QJsonObject& shape);

} // namespace levelweft
