#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// The PNG text chunk that holds `SketchHints`.
constexpr const char* imageHintsKey = "Levelweft";

/// "png", "bmp" or "gif" by the first bytes; else empty.
QByteArray imageFormatOf(const QByteArray& bytes);

/// The picture in a PNG, BMP or GIF file. One that is cut short or past the pixel limit is refused.
Result<QImage> decodeImage(const QByteArray& bytes, SketchEdition edition = SketchEdition::Latest);

/// A picture in which each opaque pixel is one object.
Result<std::shared_ptr<const Sketch>> readImageMap(const QByteArray& bytes, SketchEdition edition);

} // namespace levelweft
