#pragma once

#include "core/edit/reshaping.h"
#include "ui/session/tool.h"

namespace levelweft {

/// Where the pointer puts a point of an outline: on the grid, a box's go to the corners of cells, and any
/// other's also to their middles and the middles of their sides.
QPointF outlinePointAt(const ToolContext& context, const Pointer& pointer, bool isBox);

/// Adds the handles of the selected object, if it is alone and has an outline.
void showReshapeHandles(const ToolContext& context, Feedback& feedback);
/// The one of those that is under the pointer.
std::optional<Handle> reshapeHandleAt(const ToolContext& context, const Pointer& pointer);
/// The left button drags the handle, and the right one removes its point.
std::unique_ptr<Gesture> pressReshapeHandle(const ToolContext& context, const Pointer& pointer,
                                            const Handle& handle);

} // namespace levelweft
