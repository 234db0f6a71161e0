#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

struct ExportedImage {
    QImage image;
    /// Notes on what the level has that the picture cannot hold.
    QStringList notes;
};

/// Draws the level's map frame with one pixel per cell, in exact palette colors. Empty cells are transparent.
Result<ExportedImage> imageMapOf(const Level& level, const Palette& palette);

} // namespace levelweft
