#pragma once

#include "ui/canvas/canvas.h"

namespace levelweft {

/// Moves the selected objects with the pointer, by whole cells unless snapping is off.
std::unique_ptr<Gesture> dragToMove(Canvas& canvas, const Pointer& start);
/// Turns the selected objects about `pivot`, by steps of 15 degrees unless snapping is off.
std::unique_ptr<Gesture> dragToTurn(Canvas& canvas, const Pointer& start, QPointF pivot);

} // namespace levelweft
