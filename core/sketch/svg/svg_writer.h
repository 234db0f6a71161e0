#pragma once

#include "core/sketch/sketch.h"

class QIODevice;

namespace levelweft {

/// Draws each object as a rectangle or a circle in its map color. Each shape also carries its line, so the
/// drawing imports as the same objects, and as moved ones where a shape was moved.
Result<> writeSvg(const Level& level, const Palette& palette, QIODevice& device);

} // namespace levelweft
