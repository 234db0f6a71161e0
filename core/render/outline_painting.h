#pragma once

#include "core/model/objects/outline.h"
#include "core/render/viewport.h"

class QPainter;

namespace levelweft {

/// Draws an outline and its text, no more than three pixels past its bounds. A closed one gets a faint fill.
/// Text needs a QGuiApplication and is left out without one.
void paintOutline(QPainter& painter, const Viewport& view, const Outline& outline, QRgb color, bool selected);

} // namespace levelweft
