#pragma once

#include "ui/session/tool.h"

namespace levelweft {

/// With more than this selected, objects do not follow a drag, but move on release.
constexpr std::size_t mostLiveObjects = 20'000;

/// How far from where it is the selection is drawn, going by the layer of its first object. It must not be
/// empty.
QPointF selectionShift(const Document& document);

/// Moves the selected objects with the pointer, by whole cells unless snapping is off.
std::unique_ptr<Gesture> dragToMove(const ToolContext& context, const Pointer& start);
/// Turns the selected objects about `pivot`, by steps of 15 degrees unless snapping is off.
std::unique_ptr<Gesture> dragToTurn(const ToolContext& context, const Pointer& start, QPointF pivot);

} // namespace levelweft
