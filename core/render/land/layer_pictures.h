#pragma once

#include "core/model/ground/ground.h"

#include <QImage>

namespace levelweft {

/// The close-up picture of a ground layer: its texture, or else its grain in its color. The picture is `side`
/// pixels square and repeats. Alpha is the height of the surface, which decides where it shows through
/// another layer.
QImage layerPicture(const GroundLayer& layer, int side);

} // namespace levelweft
