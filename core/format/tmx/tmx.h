#pragma once

#include "core/format/format.h"

namespace levelweft::tmx {

/// Reads an orthogonal Tiled map. `plane` is for a map that does not state its own.
Result<LoadedLevel> readMap(const QString& path, Plane plane, const Progress& progress);

/// Writes the map and, beside it, its tileset picture. Returns notes on what a map cannot hold.
Result<QStringList> writeMap(const Level& level, const QString& path, const FormatOptions& options);

} // namespace levelweft::tmx
