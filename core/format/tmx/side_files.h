#pragma once

#include "core/base/result.h"

#include <QImage>
#include <QStringList>

namespace levelweft::tmx {

/// The tilesets, templates and pictures that the map points at, directly or through one another.
QStringList filesUsedByMap(const QString& mapPath);

/// Where the export of a map puts its tileset picture.
QString tilesetPicturePath(const QString& mapPath);
/// Encodes a tileset picture as PNG, with a digest of its pixels by which `checkPictureIsOurs` knows it.
QByteArray signedPng(const QImage& picture);
/// Fails when a file exists at `path` and is not an unchanged tileset picture from an export.
Result<> checkPictureIsOurs(const QString& path);

} // namespace levelweft::tmx
