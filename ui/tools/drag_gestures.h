#pragma once

#include "ui/session/tool.h"

namespace levelweft {

/// With more objects than this selected, a drag moves them only on release.
constexpr std::size_t mostLiveObjects = 20'000;

/// The offset at which the selection is drawn, taken from the layer of its first object. The selection must
/// not be empty.
QPointF selectionShift(const Document& document);

/// Frames the cells between `start` and the pointer, and calls `finish` with their area on release.
std::unique_ptr<Gesture> dragOverCells(const ToolContext& context, Cell start, Feedback::Tone tone,
                                       std::function<void(const Area&, const Pointer&)> finish);
/// Moves the selected objects with the pointer, by whole cells unless snapping is off.
std::unique_ptr<Gesture> dragToMove(const ToolContext& context, const Pointer& start);
/// Turns the selected objects about `pivot`, by steps of 15 degrees unless snapping is off.
std::unique_ptr<Gesture> dragToTurn(const ToolContext& context, const Pointer& start, QPointF pivot);

} // namespace levelweft
