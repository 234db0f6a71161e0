#pragma once

#include "core/model/ground/ground.h"

#include <QImage>

namespace levelweft {

/// A layer as it looks from near by: its texture, or else its grain in its color. The picture is `side`
/// pixels square and repeats. Alpha is how high the surface stands, which decides where it shows through
/// another layer.
QImage layerPicture(const GroundLayer& layer, int side);

} // namespace levelweft
