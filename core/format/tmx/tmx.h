#pragma once

#include "core/format/format.h"
#include "core/format/tmx/source_map.h"

namespace levelweft::tmx {

/// Reads an orthogonal Tiled map. `plane` is for a map that does not state its own.
Result<LoadedLevel> readMap(const QString& path, Plane plane, const Palette& palette,
                            const Progress& progress);
/// Reads the map that an imported level keeps, with its tilesets and templates as they are now.
Result<SourceMap> readSourceMap(const Level& level, const Palette& palette);

/// Writes a new map and, beside it, its tileset picture. Returns notes on what a map cannot hold.
Result<QStringList> writeMap(const Level& level, const QString& path, const FormatOptions& options);
/// Writes the map that the level was imported from, with the designer's edits. Returns notes likewise.
Result<QStringList> writeEditedMap(const Level& level, const QString& path, const FormatOptions& options);

/// Notes on the parts of the level that neither kind of export can hold.
QStringList notesOnAnyMap(const Level& level);

} // namespace levelweft::tmx
