#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// The editable object whose outline passes nearest to `point`, within a few pixels, on `layer` if one is
/// named. `pixelSize` is in world units.
std::optional<ObjectId> outlineAt(const Document& document, QPointF point, double pixelSize, Name layer = {});

/// The object that a click at `point` picks: one whose outline passes there, or else that of
/// `pickedObjectAt`. A mover or an enemy wins over the path that it stands on, which can be picked elsewhere.
std::optional<ObjectId> objectAt(const Document& document, QPointF point, double pixelSize);

/// The offset at which the object's layer draws it.
QPointF drawnShiftOf(const Document& document, const Object& object);

} // namespace levelweft
