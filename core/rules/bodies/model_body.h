#pragma once

#include "core/rules/bodies/treads_and_obstacles.h"

namespace levelweft {

struct Model;

// These measure a model's triangles against the grid, on XZ. Cells count from the object's own, and heights
// from its position.

/// For each cell under the model, its lowest upward-facing surface.
std::vector<Tread> treadsOfModel(const Model& model, const Object& object, const Grid& grid);
/// An obstacle for each cell whose middle the model covers, and for each lane between cells that it cuts.
std::vector<Obstacle> obstaclesOfModel(const Model& model, const Object& object, const Grid& grid);

} // namespace levelweft
