#pragma once

#include "core/base/result.h"
#include "core/format/tmx/syntax/element.h"
#include "core/model/palette/palette.h"

namespace levelweft::tmx {

/// Copies the terrain sets of a <tileset> element into `tileset`, where `addTerrainRules` finds them. The
/// terrains of Tiled before 1.5 become one set.
void noteTerrainSets(const Element& element, Tileset& tileset);

/// Whether the file's name says that it is one of Tiled's tilesets.
bool isTilesetFile(const QString& path);
Result<Tileset> readTilesetFile(const QString& path, const Palette& palette);

} // namespace levelweft::tmx
