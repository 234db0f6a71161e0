#pragma once

#include "core/model/objects/object.h"

#include <QJsonObject>
#include <QRgb>

namespace levelweft {

/// An OBJ file of a box, in the file's own right-handed axes, with `color` in its vertices. Each side is
/// `squares` by `squares` faces.
QByteArray boxObj(Vec3 low, Vec3 high, QRgb color = 0xffffffff, int squares = 1);

/// A PNG file whose quarters are red and green above, and blue and white below.
QByteArray quarteredPng();

/// A glTF file of a level square from -1 to 1, which shows the picture at `uri` with its top toward the
/// file's -Z. `transform` is the texture's KHR_texture_transform.
QJsonObject squareGltf(const QString& uri, const QJsonObject& transform = {});
QByteArray jsonBytes(const QJsonObject& json);

/// The JSON chunk of a .glb file.
QJsonObject glbJson(const QString& path);

} // namespace levelweft
