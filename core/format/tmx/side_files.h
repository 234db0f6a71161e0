#pragma once

#include "core/base/result.h"

#include <QImage>
#include <QStringList>

namespace levelweft::tmx {

/// The tilesets, templates and pictures that the map points at, directly or through one another.
QStringList filesUsedByMap(const QString& mapPath);

/// Where the export of a map puts its tileset picture.
QString tilesetPicturePath(const QString& mapPath);
/// The bytes of that picture, signed with a digest of its pixels.
QByteArray signedPng(const QImage& picture);
/// Refuses when the file at `path` is anything but a tileset picture as an export left it.
Result<> checkPictureIsOurs(const QString& path);

} // namespace levelweft::tmx
