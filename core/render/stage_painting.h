#pragma once

#include "core/model/stage.h"

#include <QTransform>

class QPainter;

namespace levelweft {

/// What one copy of the image covers, before its layer shifts it.
Area imageLayerArea(const Level& level, const Stage& stage, const ImageLayer& image);

/// `toPixels` maps the working plane to the painter's device. The file is read again once it has changed.
void paintImageLayer(QPainter& painter, const QTransform& toPixels, const Level& level, const Stage& stage,
                     const ImageLayer& image, QRgb tint);

} // namespace levelweft
