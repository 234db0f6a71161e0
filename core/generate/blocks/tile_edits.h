#pragma once

#include "core/generate/blocks/tile_drawing.h"
#include "core/generate/recipe.h"

namespace levelweft {

/// Redraws the designer's walls and floors in the recipe's new style and tile size. If the recipe has shrunk,
/// moves the pieces that were left outside back into it.
void refitEdits(CarriedEdits& edits, DrawingOf drawingOf);

/// Pins the whole of a room that was made in a text editor, where the floors that were already there do not
/// show as edits. A room is any 3 x 3 block of floors that includes a newly pinned post.
void pinRooms(const RecipeState& state, const ObjectStore& objects, PrefabTable& prefabs, Pins& pins);

/// Returns a `Recipe::finishPainting` that removes the recipe's wall where a floor was painted on it. With
/// thin walls, it removes those between two painted floors and returns their edges to be pinned, because no
/// object marks them.
decltype(Recipe::finishPainting) wallOpener(DrawingOf drawingOf);

} // namespace levelweft
