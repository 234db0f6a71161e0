#pragma once

#include "ui/canvas/canvas_kit.h"

namespace levelweft {

/// What a click chose.
struct Picked {
    QPointF point;
    std::optional<ObjectId> object;
};

/// Borrows the mouse for one click, which with `needsObject` must be on an object, and then gives it back to
/// the tool that had it. A right click, another selection or another tool ends it with nothing picked.
void pickOnce(CanvasKit& kit, bool needsObject, const std::function<void(const Picked&)>& take);

} // namespace levelweft
