#pragma once

#include "core/base/result.h"

#include <QImage>

namespace levelweft {

/// Writes atomically, with light compression: the default takes five times as long for a fifth fewer bytes.
Result<> writePng(const QImage& image, const QString& path);

/// Like `writePng`, but several times faster on a large drawing. `image` must be RGB32 or ARGB32.
Result<> writeLargePng(const QImage& image, const QString& path);

/// The same pixels with a color table, which is saved many times faster; or `image` itself, if it has more
/// than 256 colors. `image` must be RGB32 or ARGB32.
QImage withColorTable(const QImage& image);

} // namespace levelweft
