#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// The editable object whose outline passes nearest to `point`, within a few pixels, on `layer` if one is
/// named. `pixelSize` is in world units.
std::optional<ObjectId> outlineAt(const Document& document, QPointF point, double pixelSize, Name layer = {});

/// What a click at `point` means: an outline there, or else the `pickedObjectAt` it.
std::optional<ObjectId> objectAt(const Document& document, QPointF point, double pixelSize);

/// How far from where it is its layer draws an object.
QPointF drawnShiftOf(const Document& document, const Object& object);

} // namespace levelweft
