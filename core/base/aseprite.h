#pragma once

#include "core/base/result.h"

#include <QImage>

namespace levelweft {

/// The picture in the bytes of an .aseprite file: its visible layers flattened, and its frames one below
/// another.
Result<QImage> asepritePicture(const QByteArray& bytes);

} // namespace levelweft
