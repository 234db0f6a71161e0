#pragma once

#include "core/generate/blocks/tile_drawing.h"

namespace levelweft {

/// Makes each pinned tile what the designer made it, open or closed, and finds the pieces among them.
/// What stood there before the recipe counts too, but for floors, which a wall can stand on.
PinnedPieces applyPins(Tiles& tiles, const TileDrawing& drawing, const RecipeState& state, const Pins& pins);

/// What to tell the designer about pinned tiles that a recipe cannot use, if there are any.
QStringList strayNotes(const PinnedPieces& pinned, const RecipeState& state);

/// Whether objects of this role close a tile that they fill.
bool closesTile(Role role);

} // namespace levelweft
