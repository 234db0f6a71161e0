#pragma once

#include "core/generate/blocks/tile_drawing.h"
#include "core/generate/recipe.h"

namespace levelweft {

/// Redraws the designer's walls and floors in the recipe's new style and tile size, and brings their pieces
/// into one that has shrunk from under them.
void refitEdits(CarriedEdits& edits, DrawingOf drawingOf);

/// Pins all of a room that was typed into the text of a maze, where a floor that replaced a floor leaves no
/// trace. A room is any three by three floors of which one is a newly pinned post.
void pinRooms(const RecipeState& state, const ObjectStore& objects, PrefabTable& prefabs, Pins& pins);

/// A `Recipe::finishPainting` that takes away the recipe's wall where a floor was painted on it; with thin
/// walls, those between two painted floors. It returns those edges, which no object marks.
decltype(Recipe::finishPainting) wallOpener(DrawingOf drawingOf);

} // namespace levelweft
