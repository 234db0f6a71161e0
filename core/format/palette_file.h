#pragma once

#include "core/base/result.h"
#include "core/model/palette.h"

namespace levelweft {

/// Where a palette.json for `folder` may lie, the nearest first.
QStringList palettePlaces(const QString& folder);
/// The palette.json in `folder` or the nearest folder above it; empty when there is none.
QString findPaletteFile(const QString& folder);

/// The palette.json that takes the art of levels which are imported into `folder`: the nearest, or a new one
/// there.
QString palettePathForArt(const QString& folder);

/// The built-in palette when `path` is empty.
Result<Palette> loadPalette(const QString& path);
Result<> savePalette(const Palette& palette, const QString& path);

/// The palette that applies to a level at `levelPath`.
Result<Palette> paletteFor(const QString& levelPath);

} // namespace levelweft
