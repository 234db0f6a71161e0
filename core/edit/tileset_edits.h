#pragma once

#include "core/base/result.h"
#include "core/model/palette/palette.h"

#include <functional>

namespace levelweft {

constexpr int longestTileSide = 4096;

const QStringList& sheetExtensions();
/// Whether the file's name says that it is a picture that tiles can be cut from.
bool isSheetFile(const QString& path);

/// A new tileset of the sheet at `path` or, for a folder, of the pictures in and below it in natural order.
/// Pass it to `cut` to set its tile size.
Result<Tileset> tilesetAt(const QString& path);

/// `tileset` with tiles of this size. For a collection the size is that of a cell.
Result<Tileset> cut(Tileset tileset, QSize size, int margin, int spacing);

/// Adds the tileset under a free name, and returns that name. If the palette has the same pictures cut the
/// same way, that tileset is reused. Cut another way they become a new tileset, so that no placed tile ever
/// changes.
QString addTileset(Palette& palette, Tileset tileset);

/// Changes the listed tiles. A sheet then lists only those that have something of their own. A tile
/// that has an entry among the prefabs has its role and properties changed there too.
void changeTiles(Palette& palette, const QString& tileset, const QList<int>& ids,
                 const std::function<void(TileTraits&)>& change);

/// Replaces the picture path `lost` with `found`. Other missing pictures are relinked too if they have moved
/// in the same way.
void relink(Tileset& tileset, const QString& lost, const QString& found);

} // namespace levelweft
