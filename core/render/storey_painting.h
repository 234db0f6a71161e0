#pragma once

#include "core/model/space/storey_cut.h"
#include "core/render/level_painter.h"

namespace levelweft {

/// How strongly the storeys below the one in view show.
constexpr double lowerStoreyOpacity = 0.3;

/// As `LevelPainter::paint`, with the objects above the cut left out and those below it dimmed.
void paintStorey(LevelPainter& painter, QImage& image, const Viewport& view, const Level& level,
                 ObjectIds ids, const Selection& selection, const StoreyCut& cut);

} // namespace levelweft
