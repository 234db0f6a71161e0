#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

struct ExportedImage {
    QImage image;
    /// What the level has that the picture cannot hold.
    QStringList notes;
};

/// The map frame as one pixel per cell in exact palette colors, clear where there is nothing.
Result<ExportedImage> imageMapOf(const Level& level, const Palette& palette);

} // namespace levelweft
