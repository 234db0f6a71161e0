#pragma once

#include "core/model/palette/palette.h"

#include <QImage>

namespace levelweft {

/// The prefab's picture, `size` pixels square and premultiplied: its sprite if it has one that can be read,
/// else its built-in art in its own color. Art called "none" gives a clear image.
QImage prefabImage(const Prefab& prefab, int size);

/// The average color of the prefab's picture, for drawing it when zoomed far out.
QRgb distantColor(const Prefab& prefab);

/// The values that `Prefab::art` can take.
QStringList artNames();

} // namespace levelweft
