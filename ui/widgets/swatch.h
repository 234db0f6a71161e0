#pragma once

#include <QIcon>

namespace levelweft {

/// A square of the color, framed so that white and black show on either theme.
QIcon swatch(QRgb color);

} // namespace levelweft
