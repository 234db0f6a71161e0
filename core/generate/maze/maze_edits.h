#pragma once

#include "core/generate/recipe.h"

namespace levelweft {

/// Redraws the designer's walls and floors in the maze's new style and tile size, and brings their pieces
/// into a maze that has shrunk from under them.
void refitEdits(CarriedEdits& edits);

/// Pins all of a room that was typed into the text, where a floor that replaced a floor leaves no trace. A
/// room is any three by three floors of which one is a newly pinned post.
void pinRooms(const RecipeState& state, const ObjectStore& objects, PrefabTable& prefabs, Pins& pins);

/// Takes away the maze's wall where a floor was painted on it; with thin walls, those between two painted
/// floors. Returns those edges, which no object marks.
Cells openPaintedWalls(const RecipeState& state, Level& level, const ObjectIds& painted,
                       PrefabTable& prefabs);

} // namespace levelweft
