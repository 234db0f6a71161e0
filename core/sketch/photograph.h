#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// The most unmapped colors that get a prefab each. Every picture with a color table fits within this, and no
/// full-color photograph does.
constexpr qint64 mostUnmappedColors = 256;

/// Whether an ARGB32 picture runs through a wide range of tones in small steps, as no drawn map does.
bool hasContinuousTone(const QImage& image);

/// The error for a picture that seems to be a photograph. `colors` is a phrase such as "900 unmapped colors".
Error photographError(const QString& colors);

/// Fails when the legend has too many unmapped colors to make a prefab of each. A photograph in gray or with
/// a color table stays within the usual limit, so a new link to a photograph gets a lower one.
Result<> checkUnmappedColors(const Sketch& sketch, const Legend& legend, bool isNewLink);

} // namespace levelweft
