#pragma once

#include "core/edit/reshaping.h"
#include "ui/session/tool.h"

namespace levelweft {

/// Where the pointer places a point of an outline. With snapping, a box's points go to cell corners, and
/// other outlines' points also go to cell centers and edge midpoints.
QPointF outlinePointAt(const ToolContext& context, const Pointer& pointer, bool isBox);

/// Adds the outline's handles to `feedback`, if exactly one object is selected and it has an outline.
void showReshapeHandles(const ToolContext& context, Feedback& feedback);
/// The reshape handle under the pointer, if any.
std::optional<Handle> reshapeHandleAt(const ToolContext& context, const Pointer& pointer);
/// The left button drags the handle, and the right one removes its point.
std::unique_ptr<Gesture> pressReshapeHandle(const ToolContext& context, const Pointer& pointer,
                                            const Handle& handle);

} // namespace levelweft
