#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// The PNG text chunk that holds `SketchHints`.
constexpr const char* imageHintsKey = "Levelweft";

/// "png", "bmp" or "gif" by the first bytes; else empty.
QByteArray imageFormatOf(const QByteArray& bytes);

/// Decodes a PNG, BMP or GIF file. Fails when the file is truncated or exceeds the pixel limit.
Result<QImage> decodeImage(const QByteArray& bytes, SketchEdition edition = SketchEdition::Latest);

/// Reads an image map: a picture in which each opaque pixel is one object.
Result<std::shared_ptr<const Sketch>> readImageMap(const QByteArray& bytes, SketchEdition edition);

} // namespace levelweft
