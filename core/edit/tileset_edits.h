#pragma once

#include "core/base/result.h"
#include "core/model/palette.h"

#include <functional>

namespace levelweft {

constexpr int longestTileSide = 4096;

const QStringList& sheetExtensions();
/// Whether the file's name says that it is a picture that tiles can be cut from.
bool isSheetFile(const QString& path);

/// The sheet at `path`, or the pictures in and below that folder in natural order, still to be `cut`.
Result<Tileset> tilesetAt(const QString& path);

/// `tileset` with tiles of this size. For a collection the size is that of a cell.
Result<Tileset> cut(Tileset tileset, QSize size, int margin, int spacing);

/// Adds it under a name that is free, and returns that. The same pictures cut the same way are not added
/// twice, and cut another way they become another tileset, so that no placed tile ever changes.
QString addTileset(Palette& palette, Tileset tileset);

/// Changes the listed tiles. A sheet then lists only those that have something of their own. A tile
/// that has an entry among the prefabs has its role and properties changed there too.
void changeTiles(Palette& palette, const QString& tileset, const QList<int>& ids,
                 const std::function<void(TileTraits&)>& change);

/// Makes `found` the picture that was `lost`. Other missing pictures follow if they have moved along with it.
void relink(Tileset& tileset, const QString& lost, const QString& found);

} // namespace levelweft
