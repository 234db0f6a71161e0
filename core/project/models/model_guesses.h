#pragma once

#include "core/model/palette/palette.h"

namespace levelweft {

/// The width that most of the prefabs' models share; 1 if none can be read.
double suggestedCellSize(const std::vector<Prefab>& prefabs);

/// Sets the role and the layer that the words of the prefab's name suggest, or else its model's shape.
void guessRole(Prefab& prefab, double cellSize);

} // namespace levelweft
