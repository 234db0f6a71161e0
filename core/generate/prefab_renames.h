#pragma once

#include "core/model/level.h"

namespace levelweft {

/// The member of a recipe's data that maps the prefab names it makes to those that the designer gave them.
constexpr const char* renamedPrefabsKey = "renamedPrefabs";

/// Renames a prefab in the level's objects and in its recipe's output, so that those objects stay the
/// recipe's.
void renamePrefab(Level& level, Name from, Name to);

/// Applies the designer's prefab renames to a recipe's new output.
void applyRenames(const RecipeState& state, Objects& output);

} // namespace levelweft
