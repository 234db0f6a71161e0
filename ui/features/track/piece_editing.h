#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Opens the piece editor on a prefab, or if the name is empty on one that is no piece yet. What is accepted
/// there is an undo step.
void editPiece(Shell& shell, Name prefab = {});

/// Makes a piece of each model in the palette that plainly shows a road.
void makePiecesOfRoadModels(Shell& shell);

} // namespace levelweft
