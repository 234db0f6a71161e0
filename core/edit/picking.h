#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// The editable object that a click at `point` means: one whose outline passes within a few pixels, or else
/// the one drawn on top there. `pixelSize` is in world units.
std::optional<ObjectId> objectAt(const Document& document, QPointF point, double pixelSize);

} // namespace levelweft
