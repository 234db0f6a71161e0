#pragma once

#include "core/generate/blocks/tile_drawing.h"

namespace levelweft {

/// Opens or closes each pinned tile as the designer left it, and returns the puzzle pieces that stand on
/// those tiles. Bystanders count as pins too, apart from floors and decoration, which a wall can stand on.
PinnedPieces applyPins(Tiles& tiles, const TileDrawing& drawing, const RecipeState& state, const Pins& pins);

/// Returns a note about the pinned tiles that the recipe cannot use, or nothing if there are none.
QStringList strayNotes(const PinnedPieces& pinned, const RecipeState& state);

/// Whether objects of this role close a tile that they fill.
bool closesTile(Role role);

} // namespace levelweft
