#pragma once

#include "core/sketch/sketch.h"

class QIODevice;

namespace levelweft {

/// Draws each object as a rectangle or a circle in its map color. Each shape also carries its object's line,
/// so importing the drawing gives the same objects, moved if their shapes were moved.
Result<> writeSvg(const Level& level, const Palette& palette, QIODevice& device);

} // namespace levelweft
