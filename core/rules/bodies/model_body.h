#pragma once

#include "core/rules/bodies/treads.h"

namespace levelweft {

struct Model;

// These measure a model's triangles against the grid, on XZ. Cells count from the object's own, and heights
// from its position.

/// In each cell, the lowest part that faces up.
std::vector<Tread> treadsOfModel(const Model& model, const Object& object, const Grid& grid);
/// The middles of cells that it stands on, and the ways between cells that it cuts.
std::vector<Obstacle> obstaclesOfModel(const Model& model, const Object& object, const Grid& grid);

} // namespace levelweft
