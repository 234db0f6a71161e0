#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Opens the piece editor on a prefab. With an empty name, it picks a prefab that is not a piece yet.
/// Accepting the dialog is one undo step.
void editPiece(Shell& shell, Name prefab = {});

/// Makes a piece of each model in the palette that plainly shows a road.
void makePiecesOfRoadModels(Shell& shell);

} // namespace levelweft
