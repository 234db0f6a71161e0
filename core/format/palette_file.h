#pragma once

#include "core/base/result.h"
#include "core/model/palette/palette.h"

namespace levelweft {

/// Where a palette.json for `folder` may lie, the nearest first.
QStringList palettePlaces(const QString& folder);
/// The palette.json in `folder` or the nearest folder above it; empty when there is none.
QString findPaletteFile(const QString& folder);

/// The palette.json that receives the art of levels imported into `folder`: the nearest one, or else a new
/// one in that folder.
QString palettePathForArt(const QString& folder);

/// Reads a palette.json. Returns the built-in palette when `path` is empty.
Result<Palette> loadPalette(const QString& path);
Result<> savePalette(const Palette& palette, const QString& path);

/// The palette that applies to a level at `levelPath`.
Result<Palette> paletteFor(const QString& levelPath);

} // namespace levelweft
