#pragma once

#include "core/edit/document.h"

namespace levelweft {

// Each of these finds pieces that fit, of the kit that the track is laid with, and lays them as one undo
// step. It returns how many there are.

/// Joins the track under the arrow to its own start.
Result<int> closeLoop(Document& document);

/// Joins the end of the track to the selected piece, or two selected pieces to each other.
Result<int> joinToSelection(Document& document);

} // namespace levelweft
