#pragma once

#include "ui/session/tool.h"

namespace levelweft {

/// Moves the selected objects with the pointer, by whole cells unless snapping is off.
std::unique_ptr<Gesture> dragToMove(const ToolContext& context, const Pointer& start);
/// Turns the selected objects about `pivot`, by steps of 15 degrees unless snapping is off.
std::unique_ptr<Gesture> dragToTurn(const ToolContext& context, const Pointer& start, QPointF pivot);

} // namespace levelweft
