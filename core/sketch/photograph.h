#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// Every picture with a color table fits in this, and no photograph in full color does.
constexpr qint64 mostUnmappedColors = 256;

/// Whether an ARGB32 picture runs through a wide range of tones in small steps, as no drawn map does.
bool hasContinuousTone(const QImage& image);

/// Why a picture with this many colors is no map.
Error photographError(const QString& colors);

/// Refuses a legend that would make a prefab of each of a great many unmapped colors. A photograph in gray
/// or with a color table has few enough to pass by number, so a new link is also judged by its tones.
Result<> checkUnmappedColors(const Sketch& sketch, const Legend& legend, bool isNewLink);

} // namespace levelweft
